"""Lessons, answers about the rules, and puzzles."""
