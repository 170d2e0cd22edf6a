"""Telegram in and out: the poller, the inbox, the outbox and their pacing."""
