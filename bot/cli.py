"""The `nardy` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import asyncio
import inspect
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from pkgutil import resolve_name

from bot.child_process import ONE_THREAD
from bot.errors import StartupError
from rules import Variant


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(argv))
    os.environ.update(ONE_THREAD)  # before anything loads NumPy
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if options.pop("name") in ("doctor", "organiser"):
            resolve_name("bot.slim_aiogram:import_aiogram")()
        command = resolve_name(f"bot.{options.pop('function')}")
        if "settings" in inspect.signature(command).parameters:
            options["settings"] = resolve_name("bot.settings:load_settings")()
        status = command(**options)
        return (asyncio.run(status) if inspect.iscoroutine(status) else status) or 0
    except StartupError as error:
        print(f"nardy: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        sys.stderr.close()  # or Python reports the closed pipe again as it exits
        return 141


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nardy", description="Nardy (backgammon) in Telegram.")
    parser.add_argument("--version", action="version", version=f"nardy {version('nardy')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, function: str, purpose: str) -> Callable[..., object]:
        """A command's function gets its arguments by name, and `settings` if it asks for them."""
        command = commands.add_parser(name, help=purpose)
        command.set_defaults(name=name, function=function)
        return command.add_argument

    add("run", "process:run_bot", "run the bot, with settings from the environment or .env")
    takes = add("demo", "demo:run_demo", "try the bot in a browser, with no token")
    takes("--port", type=_port, default=8765, help="default: %(default)s; 0 picks one")
    for name, function, purpose in (
        ("moves", "ops.position_commands:moves", "list the legal plays"),
        ("hint", "ops.position_commands:hint", "rank the plays"),
        ("pair", "ops.pair_command:pair", "pair tournaments"),
    ):
        takes = add(name, function, f"{purpose} of JSON lines on standard input")
        takes("--json", action="store_true", dest="as_json", help="answer in JSON lines")
    takes = add(
        "check", "ops.check_command:check_file", "show how a club file or a schedule is read"
    )
    takes("path", type=Path, metavar="file")
    purpose = "check the dice and the plays of an exported match"
    add("verify", "ops.match_commands:verify_file", purpose)("path", type=Path, metavar="file")
    purpose = "convert between an XGID and a GNU ID"
    takes = add("position", "ops.match_commands:print_position", purpose)
    takes("text", metavar="id")
    takes("--game", choices=list(Variant), type=Variant, default=Variant.SHORT, dest="variant")
    takes = add("doctor", "ops.doctor:examine", "check the token, Redis, club, webhook and engines")
    takes("--drop-webhook", action="store_true", help="remove it, to go back to polling")
    purpose = "print a link that makes its opener an organiser"
    add("organiser", "ops.organiser_command:print_link", purpose)
    add("ready", "ops.ready:check_ready", "exit with 0 if the running bot is ready")
    takes = add("backup", "ops.commands:back_up", "save all data to a file; the bot may be running")
    takes("path", type=_file, metavar="file")
    takes = add("restore", "ops.commands:restore", "load a backup, with the bot stopped")
    takes("path", type=Path, metavar="file", help="- for standard input")
    takes("--replace", action="store_true", help="discard the present data")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _file(text: str) -> Path:
    if text.endswith("/") or text == "-":
        raise argparse.ArgumentTypeError("name a file, such as nardy.jsonl.gz")
    return Path(text)
