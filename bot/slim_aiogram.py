"""Imports aiogram without building a validator for each of the Bot API's types and methods.

That would take 100 MB and most of the start-up time, and the bot uses a few dozen. Pydantic builds
those when they are first needed. The tests import aiogram in the same way.
"""

from importlib import import_module
from typing import Any

from pydantic import BaseModel


def import_aiogram() -> None:
    """Import aiogram in the slim way. This has no effect once it has been imported."""
    rebuild = vars(BaseModel)["model_rebuild"]

    def put_off(cls: type[BaseModel], /, **options: Any) -> Any:
        if cls.__module__.startswith("aiogram.types.") and options.keys() == {"_types_namespace"}:
            # The names that its annotations refer to, where pydantic will look for them.
            names = vars(import_module(cls.__module__))
            names.update(options["_types_namespace"] | names)
            return None
        return rebuild.__func__(cls, **options)

    BaseModel.model_rebuild = classmethod(put_off)  # type: ignore[assignment, method-assign]
    # The methods inherit this as they are defined.
    BaseModel.model_config["defer_build"] = True
    try:
        import_module("aiogram.types")
    finally:
        del BaseModel.model_config["defer_build"]
        BaseModel.model_rebuild = rebuild  # type: ignore[method-assign]
