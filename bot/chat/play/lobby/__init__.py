"""Finding an opponent: match options, invites and searches."""
