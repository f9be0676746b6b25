"""Players that see only a view. Their actions are logged like anybody else's."""
