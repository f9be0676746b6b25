"""Sigil Tactics: five heroes a side on a small board, with a shared hand of cards."""
