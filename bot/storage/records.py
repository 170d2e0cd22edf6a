"""The base of everything that is kept in Redis."""

from typing import ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, field_validator

M = TypeVar("M", bound=BaseModel)
_set = object.__setattr__


class NewerFormat(Exception):
    """A newer release wrote this data. It is no ValueError, which would pass for damage."""


class Versioned(BaseModel):
    """Anything kept in Redis. A subclass whose format changes raises the default of `format`.

    A field's alias is its spelling in Redis.
    """

    # An error must not quote the input, which may hold a dice seed.
    model_config = ConfigDict(
        hide_input_in_errors=True, validate_by_name=True, serialize_by_alias=True
    )

    format: int = 1

    @field_validator("format")
    @classmethod
    def _known_format(cls, stored: int) -> int:
        if stored > cls.model_fields["format"].default:
            raise NewerFormat(f"{cls.__name__} of format {stored} was written by a newer release")
        return stored


class Record(Versioned):
    kind: ClassVar[str]
    id: str | int

    @classmethod
    def key(cls, record_id: str | int) -> str:
        return f"{cls.kind}:{record_id}"

    def encode(self, before: Self | None, raw: bytes) -> bytes:
        """Its JSON. `before` is the record as this worker last had it, as `raw`."""
        return self.__pydantic_serializer__.to_json(self)

    def shallow_copy(self) -> Self | None:
        """A cheap copy for the cache that shares nothing mutable. None if parsing is as quick."""
        return None


def copied(model: M) -> M:
    """A quicker `model_copy`, for a model with no private or extra attributes."""
    copy = object.__new__(type(model))
    _set(copy, "__dict__", {**model.__dict__})
    _set(copy, "__pydantic_fields_set__", {*model.__pydantic_fields_set__})
    _set(copy, "__pydantic_extra__", None)
    _set(copy, "__pydantic_private__", None)
    return copy
