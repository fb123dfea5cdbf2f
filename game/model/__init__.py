"""Boards, rules, edges and engines: numpy arrays, with no files and no pygame."""
