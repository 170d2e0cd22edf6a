"""A match in the chat: its board, captions, keyboards and presses."""
