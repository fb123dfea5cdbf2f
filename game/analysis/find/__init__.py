"""Find: ask for a pattern, and get one. `asking` has the way in."""
