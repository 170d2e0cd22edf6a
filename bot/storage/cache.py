"""A worker's cache of stored values, used for the first try of a transaction."""

from collections import OrderedDict

from bot.storage.records import Record

_MOST_REMEMBERED = 6000
_LARGEST_REMEMBERED = 8000


class RecordCache:
    """What keys last held, as far as this process knows.

    It may be out of date. A commit checks every value that was read, so a wrong one costs only a
    second try, and a right one saves a round trip.
    """

    def __init__(self) -> None:
        self.values = OrderedDict[str, bytes]()
        self.records: dict[str, tuple[bytes, Record]] = {}

    def note(self, key: str, raw: bytes, record: Record | None = None) -> None:
        if len(raw) > _LARGEST_REMEMBERED:
            self.forget(key)
            return
        self.values[key] = raw
        self.values.move_to_end(key)
        if record and (shallow_copy := record.shallow_copy()):
            self.records[key] = raw, shallow_copy
        if len(self.values) > _MOST_REMEMBERED:
            self.forget(next(iter(self.values)))

    def forget(self, key: str) -> None:
        self.values.pop(key, None)
        self.records.pop(key, None)

    def parsed(self, cls: type[Record], key: str, raw: bytes) -> Record:
        """A record of the caller's own, copied from the last one if that had the same bytes."""
        known, kept = self.records.get(key, (None, None))
        if kept and known == raw and (copy := kept.shallow_copy()):
            return copy
        record = cls.model_validate_json(raw)
        if key in self.values and (copy := record.shallow_copy()):
            self.records[key] = raw, copy
        return record
