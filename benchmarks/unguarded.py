"""`nardy run` with one guard taken out, to show that the fault run notices."""

import sys

from bot.cli import main
from bot.storage import store
from bot.telegram import outbox
from bot.telegram.send_results import SendResult, SendStatus, call


def without_comparison() -> None:
    store._COMMIT = store._COMMIT.replace("then return 0 end", "then end")


def without_retries() -> None:
    async def careless(*arguments: object) -> SendResult:
        receipt = await call(*arguments)
        return SendResult(SendStatus.ACCEPTED) if receipt.fate is SendStatus.LATER else receipt

    outbox.call = careless


GUARDS = {"comparison": without_comparison, "retries": without_retries}

if __name__ == "__main__":
    GUARDS[sys.argv[1]]()
    sys.exit(main(["run"]))
