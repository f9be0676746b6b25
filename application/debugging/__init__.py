"""Debugging a log: explaining an event, extracting it as a test, and viewing or comparing a replay."""
