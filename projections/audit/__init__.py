"""Ruling on a dispute, from a log and the players' receipts."""
