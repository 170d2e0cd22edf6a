"""A quicker `dataclasses.replace`, for classes whose `__init__` only sets fields."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(value: object, /, **fields: object) -> object:
        copy = object.__new__(type(value))
        vars(copy).update(vars(value), **fields)
        return copy
