"""The club in the chat: its page, schedule, sign-ups and reminders."""
