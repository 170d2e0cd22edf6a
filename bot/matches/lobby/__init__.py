"""Finding someone to play: invites, searches and rematches."""
