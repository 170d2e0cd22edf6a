"""Reminders and announcements: who gets them, when, and in what words."""
