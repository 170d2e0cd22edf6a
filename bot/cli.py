"""The `nardy` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from bot.errors import StartupError
from rules import Variant


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = arguments.command(arguments)
    except StartupError as error:
        print(f"nardy: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        sys.stderr.close()  # or Python reports the closed pipe again as it exits
        return 141
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nardy", description="Nardy (backgammon) in Telegram.")
    parser.add_argument("--version", action="version", version=f"nardy {version('nardy')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run the bot, with settings from the environment or .env")
    run.set_defaults(command=_run)

    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=_port, default=8765, help="default: %(default)s; 0 picks one")
    demo.set_defaults(command=_demo)

    for name, purpose in (("moves", "list the legal plays"), ("hint", "rank the plays")):
        moves = commands.add_parser(name, help=f"{purpose} of JSON lines on standard input")
        moves.add_argument("--json", action="store_true", help="answer in JSON lines")
        moves.set_defaults(command=_moves, ranked=name == "hint")

    pair = commands.add_parser("pair", help="pair tournaments of JSON lines on standard input")
    pair.add_argument("--json", action="store_true", help="answer in JSON lines")
    pair.set_defaults(command=_pair)

    check = commands.add_parser("check", help="show how a club file or a schedule is read")
    check.add_argument("file", type=Path)
    check.set_defaults(command=_check)

    verify = commands.add_parser("verify", help="check the dice and the plays of an exported match")
    verify.add_argument("file", type=Path)
    verify.set_defaults(command=_verify)

    position = commands.add_parser("position", help="convert between an XGID and a GNU ID")
    position.add_argument("id")
    position.add_argument("--game", choices=list(Variant), type=Variant, default=Variant.SHORT)
    position.set_defaults(command=_position)

    doctor = commands.add_parser("doctor", help="check the token, Redis, club, webhook and engines")
    doctor.add_argument(
        "--drop-webhook", action="store_true", help="remove it, to go back to polling"
    )
    doctor.set_defaults(command=_doctor)

    organiser = commands.add_parser(
        "organiser", help="print a link that makes its opener an organiser"
    )
    organiser.set_defaults(command=_organiser)

    ready = commands.add_parser("ready", help="exit with 0 if the running bot is ready")
    ready.set_defaults(command=_ready)

    backup = commands.add_parser("backup", help="save all data to a file; the bot may be running")
    backup.add_argument("file", type=_file)
    backup.set_defaults(command=_backup)

    restore = commands.add_parser("restore", help="load a backup, with the bot stopped")
    restore.add_argument("file", type=Path, help="- for standard input")
    restore.add_argument("--replace", action="store_true", help="discard the present data")
    restore.set_defaults(command=_restore)
    return parser


def _run(_: argparse.Namespace) -> int:
    from bot.ops.logs import start_logging
    from bot.process import run_bot
    from bot.settings import load_settings

    settings = load_settings()
    start_logging(settings.log_format)
    run_bot(settings)
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _file(text: str) -> Path:
    if text.endswith("/") or text == "-":
        raise argparse.ArgumentTypeError("name a file, such as nardy.jsonl.gz")
    return Path(text)


def _demo(arguments: argparse.Namespace) -> int:
    from bot.demo import run_demo
    from bot.ops.logs import start_logging
    from bot.settings import load_settings

    start_logging("text")
    run_demo(load_settings(), arguments.port)
    return 0


def _moves(arguments: argparse.Namespace) -> int:
    from bot.ops.position_commands import answer_lines, list_plays, rank_plays

    answer = rank_plays if arguments.ranked else list_plays
    return answer_lines(sys.stdin.buffer, sys.stdout, answer, as_json=arguments.json)


def _pair(arguments: argparse.Namespace) -> int:
    from bot.ops.pair_command import answer_tournaments

    return answer_tournaments(sys.stdin.buffer, sys.stdout, as_json=arguments.json)


def _check(arguments: argparse.Namespace) -> int:
    from bot.club.check_command import check_file
    from bot.club.clubfile import load_club
    from bot.settings import load_settings
    from bot.timekeeping import Time

    return check_file(arguments.file, load_club(load_settings().club), Time().now())


def _verify(arguments: argparse.Namespace) -> int:
    from bot.history.commands import verify_file

    return verify_file(arguments.file)


def _position(arguments: argparse.Namespace) -> int:
    from bot.history.commands import print_position

    return print_position(arguments.id, arguments.game)


def _doctor(arguments: argparse.Namespace) -> int:
    import asyncio

    from bot.slim_aiogram import import_aiogram

    import_aiogram()
    from bot.ops.doctor import examine
    from bot.settings import load_settings

    return asyncio.run(examine(load_settings(), drop_webhook=arguments.drop_webhook))


def _organiser(_: argparse.Namespace) -> int:
    from bot.slim_aiogram import import_aiogram

    import_aiogram()
    from bot.ops.organiser_command import print_link
    from bot.settings import load_settings

    print_link(load_settings())
    return 0


def _ready(_: argparse.Namespace) -> int:
    from bot.ops.ready import check_ready
    from bot.settings import load_settings

    check_ready(load_settings())
    return 0


def _backup(arguments: argparse.Namespace) -> int:
    from bot.ops.commands import back_up
    from bot.settings import load_settings

    back_up(load_settings(), arguments.file)
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    from bot.ops.commands import restore
    from bot.settings import load_settings

    restore(load_settings(), arguments.file, replace=arguments.replace)
    return 0
