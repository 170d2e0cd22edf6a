"""The Telegram screen. Its handlers parse an update, call the core and show the outcome."""

from bot.chat.html import bold, mention, plain
from bot.chat.navigation import Page, menu_button, screen_with_menu
from bot.chat.routes import Routes
from bot.chat.visit import Visit

__all__ = ["Page", "Routes", "Visit", "bold", "mention", "menu_button", "plain", "screen_with_menu"]
