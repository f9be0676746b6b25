"""A module for each command or group. Slow imports go inside functions, to keep `--help` quick."""
