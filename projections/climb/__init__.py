"""The climb's view, story and drawing."""
