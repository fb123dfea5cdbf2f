"""Lessons and tasks: setting one, working on it, and marking the answers."""
