"""Tournaments and seasons in the chat."""
