"""Finished matches, ratings and replays in the chat."""
