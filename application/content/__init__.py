"""The installed games, and their data, scenarios and saves."""
