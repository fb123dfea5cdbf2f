"""What a board is and why: each tool works on a Board, so it changes nothing."""
