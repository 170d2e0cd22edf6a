"""The welcome, menu, help and settings, and replies to what no other feature understood."""
