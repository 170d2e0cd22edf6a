"""The failures whose message is for a person to read."""


class StartupError(Exception):
    """The bot cannot start. The message is the one line shown, and never holds a secret."""


class Declined(Exception):
    """Refuses a request and undoes what it did. The message is plain text for whoever asked."""
