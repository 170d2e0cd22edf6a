"""`nardy run` with one part taken out, for a benchmark to show what that part is worth."""

import sys

from bot.slim_aiogram import import_aiogram

import_aiogram()

# ruff: noqa: E402

from bot.cli import main
from bot.matches.table import Table
from bot.storage import commit, store
from bot.telegram import outbox
from bot.telegram.send_results import SendResult, SendStatus, call


def without_comparison() -> None:
    commit.SCRIPT = commit.SCRIPT.replace("then return 0 end", "then end")


def without_retries() -> None:
    async def careless(*arguments: object) -> SendResult:
        result = await call(*arguments)
        return SendResult(SendStatus.ACCEPTED) if result.status is SendStatus.LATER else result

    outbox.call = careless


def without_cache() -> None:
    store.RecordCache.note = lambda *_: None
    store.Transaction.expect = lambda *_: None


def without_copies() -> None:
    Table.shallow_copy = lambda _: None


GUARDS = {
    "comparison": without_comparison,
    "retries": without_retries,
    "cache": without_cache,
    "copies": without_copies,
}

if __name__ == "__main__":
    GUARDS[sys.argv[1]]()
    sys.exit(main(["run"]))
