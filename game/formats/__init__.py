"""Pattern files: one module for each format, a loader that picks by content, and a saver."""
