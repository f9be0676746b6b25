"""A client of the server, which trusts nothing that it can check."""
