"""The club: its details, its events, sign-up and reminders."""
