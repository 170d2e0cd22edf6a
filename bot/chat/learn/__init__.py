"""Lessons, rules and puzzles in the chat."""
