"""The club: its details, its tournaments, sign-up and reminders."""
