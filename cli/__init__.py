"""The `tactics` command."""
