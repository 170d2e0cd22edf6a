"""The people who use the bot or the site: their records, sessions, names and quiet hours."""

from bot.users.caller import Caller
from bot.users.notices import Notice, tell
from bot.users.players import Player, Preferences

__all__ = ["Caller", "Notice", "Player", "Preferences", "tell"]
