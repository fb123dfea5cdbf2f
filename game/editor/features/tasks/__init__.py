"""Lessons, and tasks with a goal."""
