"""Find: ask for a pattern, see it as a ghost, and place it."""
