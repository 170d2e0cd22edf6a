"""Every function, class, method and flag of a release still takes what it took.

Each `<commit>.json.gz` here lists a release's names with their parameters (name, kind, whether it
has a default), and the flags of each command.
"""

import gzip
import inspect
import json
import subprocess
import sys
from enum import Enum
from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot.cli import main
from bot.compat.old_names import MOVED_MODULES, MOVED_NAMES

RELEASES = sorted(Path(__file__).parent.glob("*.json.gz"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return json.loads(gzip.decompress(request.param.read_bytes()))


def breaks(name, released):
    """What a caller of the released name could no longer do."""
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return ["is gone"]
    is_enum = isinstance(found, type) and issubclass(found, Enum)
    if not released or is_enum or isinstance(found, property | cached_property):
        return []
    now = inspect.signature(getattr(found, "__func__", found)).parameters
    if inspect.ismethod(found) and released[0][0] != "cls":
        now = inspect.signature(found).parameters
    problems, order = [], list(now)
    for place, (argument, kind, optional) in enumerate(released):
        if (present := now.get(argument)) is None or present.kind.name != kind:
            problems.append(f"does not take {argument} as it did")
        elif kind.startswith("POSITIONAL") and order.index(argument) != place:
            problems.append(f"takes {argument} in another place")
        elif optional and present.default is present.empty:
            problems.append(f"now requires {argument}")
    added = (now[each] for each in now.keys() - {argument for argument, *_ in released})
    required = (p for p in added if p.default is p.empty and not p.kind.name.startswith("VAR"))
    return problems + [f"now requires {each.name}" for each in required]


def test_every_name_imports_from_its_old_path_and_takes_its_old_arguments(release):
    found = {name: breaks(name, arguments) for name, arguments in release["names"].items()}
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_a_changed_argument_is_noticed():
    assert breaks("bot.timekeeping:to_millis", [["when", "POSITIONAL_OR_KEYWORD", False]]) == [
        "does not take when as it did",
        "now requires moment",
    ]
    assert breaks("bot.pump:Bellows", []) == ["is gone"]


def test_every_command_has_its_old_flags(release, capsys):
    for command, flags in release["flags"].items():
        with pytest.raises(SystemExit):
            main([command, "--help"])
        assert set(flags) <= set(capsys.readouterr().out.replace(",", " ").split()), command


def test_an_old_path_gives_the_same_module_and_every_listed_name():
    for old, new in MOVED_MODULES.items():
        assert resolve_name(f"{old}:") is resolve_name(f"{new}:")
    for module, names in MOVED_NAMES.items():
        for name in names:
            assert resolve_name(f"{module}:{name}") is not None


def test_each_form_of_import_works_in_a_new_process():
    program = (
        "from bot.slim_aiogram import import_aiogram; import_aiogram()\n"
        "from bot.record import ledger\n"
        "import bot.thinking.jobs\n"
        "from bot.play import tables\n"
        "from bot.store import *\n"
        "print(ledger.__name__, bot.thinking.jobs.__name__, tables.__name__, Store.__module__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == [
        "bot.history.results",
        "bot.engine_jobs.jobs",
        "bot.matches.table",
        "bot.storage.store",
    ]
