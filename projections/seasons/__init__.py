"""What is read from a season: its standings, its page, and the check of a published season."""
