"""What needs files, a database or a network: the match service and all around it."""
