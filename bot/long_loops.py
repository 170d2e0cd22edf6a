"""Going through many things without holding up the worker's other tasks."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def with_pauses(things: Iterable[T], every: int) -> AsyncIterator[T]:
    """The things, with a turn for all other tasks after every so many."""
    for number, thing in enumerate(things, start=1):
        yield thing
        if number % every == 0:
            await asyncio.sleep(0)
