"""A season: its players, pairings, results and rulings."""
