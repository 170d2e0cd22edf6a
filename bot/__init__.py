"""The Telegram application. docs/architecture.md says what each package does."""

from bot.compat import finder

finder.install()
