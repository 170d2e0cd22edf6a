"""Button presses and inline queries: questions that the bot may answer once, and soon."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from emulator.messages import Content
from emulator.wire import BadRequest, Json

ANSWER_WINDOW = timedelta(seconds=15)


@dataclass(eq=False)
class Query:
    id: str
    at: datetime
    update_id: int = 0
    answered: bool = False


@dataclass(eq=False)
class Press(Query):
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(eq=False)
class InlineQuery(Query):
    text: str = ""
    results: list[Json] | None = None
    answer: Json | None = None
    contents: list[Content] = field(default_factory=list, repr=False)
    """The message that each result would send."""


Q = TypeVar("Q", bound=Query)


class OpenQueries(Generic[Q]):
    def __init__(self) -> None:
        self._queries: dict[str, Q] = {}

    def add(self, query: Q) -> None:
        while oldest := next(iter(self._queries.values()), None):
            if query.at - oldest.at <= ANSWER_WINDOW:
                break
            del self._queries[oldest.id]
        self._queries[query.id] = query

    def find(self, query_id: str, now: datetime) -> Q:
        query = self._queries.get(query_id)
        if query is None or query.answered or now - query.at > ANSWER_WINDOW:
            raise BadRequest("query is too old and response timeout expired or query ID is invalid")
        return query
