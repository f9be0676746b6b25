"""The code of particular skills and traits."""
