"""The import hook that serves the paths and names listed in `old_names`.

An old path gives the very same module as the new one, so `isinstance` and patching work.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

from bot.compat.old_names import MOVED_MODULES, MOVED_NAMES, REMOVED_PACKAGES


def install() -> None:
    """Put the hook first in line, ahead of the finder of ordinary files."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in REMOVED_PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        if name in MOVED_MODULES:
            return ModuleSpec(name, _MovedModuleLoader(name, ""))
        if name in MOVED_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _SamePathLoader(name, spec.origin)
            return spec
        return None


class _MovedModuleLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MOVED_MODULES[self.name])
        _add_old_names(sys.modules[self.name], MOVED_NAMES.get(self.name, {}))
        if self.name.startswith(("bot.play.", "bot.computer.")):
            # Their callers expect a change to a match to redraw its boards.
            import_module("bot.play.chat_screen")


class _SamePathLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module, MOVED_NAMES[self.name])


def _add_old_names(module: ModuleType, names: dict[str, str]) -> None:
    """Set the old names on the module and its classes.

    What has gone to another module is looked up when it is asked for, since that module may be
    importing this one.
    """

    def find_elsewhere(name: str) -> object:
        if name not in names:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(names[name])

    for old, new in names.items():
        owner, _, member = old.rpartition(".")
        if owner:
            setattr(getattr(module, owner), member, resolve_name(new))
        elif ":" in new:
            vars(module)["__getattr__"] = find_elsewhere
        else:
            setattr(module, old, getattr(module, new))
