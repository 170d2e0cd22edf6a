"""The people who use the bot: their records, names and quiet hours."""
