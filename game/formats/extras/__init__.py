"""What a file says besides its cells and description. A board carries these among its `tags`."""
