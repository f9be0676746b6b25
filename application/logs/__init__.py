"""Log files: reading them as people pass them around, and writing them."""
