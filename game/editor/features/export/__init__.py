"""Pictures, animations, pages and graphs of a board."""
