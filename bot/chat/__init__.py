"""The Telegram screen. Its handlers parse an update, call the core and show the outcome."""
