"""`python -m tactics`, for when the command is not on the PATH."""

from tactics.cli.main import main

main()
