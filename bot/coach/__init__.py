"""The computer as an opponent and a coach."""
