"""Finished matches: ratings, history, replays, match files and the check of the dice."""
