"""Versus: two teams of eight heroes on a mirrored map, under fog and against the clock."""
