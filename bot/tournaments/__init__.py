"""Running a club event as a tournament, over the board or online, and the season's table."""
