"""The file that was drawn while its request was being built."""

from collections.abc import AsyncGenerator, Callable

from aiogram import Bot
from aiogram.types import InputFile


class LateFile(InputFile):
    """A file whose content is made as it is sent."""

    def __init__(self, make: Callable[[], bytes], filename: str) -> None:
        super().__init__(filename)
        self._make = make

    @property
    def data(self) -> bytes:
        return self._make()

    async def read(self, bot: Bot) -> AsyncGenerator[bytes, None]:
        yield self.data
