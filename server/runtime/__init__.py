"""How the match service waits on a server: for its turn, the time, the database and bots."""
