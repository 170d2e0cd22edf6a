"""The Telegram application. docs/architecture.md says what each package does."""
