"""The models at the battle's edge: actions, questions, positions and scenarios."""
