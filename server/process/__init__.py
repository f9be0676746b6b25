"""Starting and stopping a server, its worker processes, and what it does by itself."""
