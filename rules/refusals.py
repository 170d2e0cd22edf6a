"""The reasons for which an action is not accepted."""


class Refusal(Exception):
    """An action that the rules do not allow now. The match is unchanged."""


class MatchOver(Refusal):
    pass


class NotYourTurn(Refusal):
    pass


class OutOfPlace(Refusal):
    """The action answers a question that the match is not asking."""


class IllegalPlay(Refusal):
    pass


class TimeRemains(Refusal):
    """A flag was claimed against a player who still has time."""
