"""The schedule as a player sees it."""

from tests.stage import labels


async def dates(visit, user):
    return [label for label in labels(await visit(user, "/schedule")) if " · " in label]
