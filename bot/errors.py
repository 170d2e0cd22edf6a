"""The failure that an operator can mend."""


class StartupError(Exception):
    """The bot cannot start. The message is the one line shown, and never holds a secret."""
