"""This installation's folder, files and keys."""
