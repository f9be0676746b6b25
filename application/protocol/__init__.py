"""Models of what clients send and are sent, apart from what each game adds."""
