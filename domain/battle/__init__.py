"""The fight of Crusader Tactics, for heroes and monsters alike. Versus and the climb are built on it."""
