"""The soup search, in the window."""
