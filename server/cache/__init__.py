"""The matches that a process holds in memory, with the lines that their readers follow."""
