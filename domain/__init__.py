"""The match aggregate, its events, the dice and the games. No I/O, clock or unseeded randomness."""
