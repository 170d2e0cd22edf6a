"""A page that shows the emulator's chats as Telegram would, and acts for the people in them."""

from emulator.page.routes import add_page

__all__ = ["add_page"]
