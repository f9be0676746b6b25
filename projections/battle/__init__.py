"""A battle in words and as a drawing."""
