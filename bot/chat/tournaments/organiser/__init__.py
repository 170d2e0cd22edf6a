"""The screens from which an organiser runs a tournament."""
