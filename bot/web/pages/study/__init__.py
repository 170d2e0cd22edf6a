"""Lessons, puzzles, reviews and the position editor, on the touch board."""
