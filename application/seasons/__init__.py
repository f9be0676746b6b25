"""Running a season: its players, rounds and rulings, its site, and the check of that site."""
