"""What only online matches have: invites, tokens, names and an operator."""
