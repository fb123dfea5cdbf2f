"""Everything the editor does, with no pygame: documents, tools, playback, files, commands."""
