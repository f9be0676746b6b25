"""The match service, which the Python API, the commands and the server all go through."""
