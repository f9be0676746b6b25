"""The conformance suite: plays a game at random, and checks what the core relies on."""
