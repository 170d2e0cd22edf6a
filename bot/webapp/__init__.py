"""A match, a replay or a tournament on a web page, inside Telegram or in any browser."""
