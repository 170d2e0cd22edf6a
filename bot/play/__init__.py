"""Matches between people: invites, the live board and its buttons."""
