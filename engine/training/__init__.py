"""Rebuilds the weights. The bot never imports this, and it needs the `training` extra."""
