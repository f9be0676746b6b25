"""The shipped games. Each comes in by the `tactics.games` entry point, as any other would."""
