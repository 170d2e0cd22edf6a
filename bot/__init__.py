"""The Telegram application: features over shared machinery."""
