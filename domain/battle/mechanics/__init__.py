"""The battle's general rules."""
