"""A battle's fogged view, story and drawing."""
