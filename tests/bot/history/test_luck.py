"""Each side's dice against chance, after a match and over a history."""

import re

from bot.history.archives import whole_history
from bot.history.dice_counts import DiceHistory
from bot.locales import Language, Translator
from bot.users import Player
from bot.wording.luck import history_report
from rules.luck import Throws
from tests.bot.web.conftest import pages  # noqa: F401
from tests.pages import page_of


def figures(text, label):
    return [[*map(int, pair)] for pair in re.findall(rf"{label} +(\d+) +(\d+)", text)]


async def test_a_history_adds_up_its_matches_whichever_side_the_player_had(stage, pages):  # noqa: F811
    ann, bob, own, others = stage.telegram.user("Ann"), stage.telegram.user("Bob"), [], []
    for number in range(5):
        stage.seed, order = f"{number:064}", (ann, bob) if number % 2 else (bob, ann)
        await stage.begin("/sprint 1", *order)
        address = page_of(ann)
        for _ in range(4):
            await stage.play_on(ann, bob)
        await stage.resign(bob)
        await stage.tap(ann, "More")
        await stage.tap(ann, "Check the dice")
        pips = figures(ann.chat.last.text, "pips thrown")[0]
        own.append(pips[order.index(ann)])
        others.append(pips[order.index(bob)])
    await stage.tap(ann, "‹ Result")
    await stage.tap(ann, "Check the dice")
    text = ann.chat.last.text
    assert "last 5 matches" in text and stage.seed in text
    assert figures(text, "pips thrown")[1] == [sum(own), sum(others)]

    await stage.wait(601)

    async def counted(tx):
        return [
            each.throws for each in await whole_history(tx, (await tx.load(Player, ann.id)).handle)
        ]

    assert all(await stage.app.store.transact(counted))
    launch = {"X-Telegram-Launch": stage.telegram.launch_data(ann)}
    for url in (f"{address}/dice", f"{pages.origin}/app/history"):
        page = re.sub(
            r"(<[^>]+>|\s)+", " ", await (await pages.http.get(url, headers=launch)).text()
        )
        assert figures(page, "pips thrown")[-1] == [sum(own), sum(others)]
    watched = await (
        await pages.http.get(f"{address}/dice", headers={"Accept-Language": "en"})
    ).text()
    assert "pips thrown" in watched and "your last" not in watched


def test_luck_in_words():
    def verdict(own, others):
        history = DiceHistory(2, Throws(50, 8, own), Throws(50, 8, others))
        return history_report(Translator(Language.ENGLISH), history).verdict

    assert "about even" in verdict(420, 400)
    assert verdict(485, 400).splitlines() == [
        "You have had the better dice.",
        "Fair dice give so large a gap about once in 20 times.",
    ]
    assert "opponents have" in verdict(300, 500) and "less than once in 100" in verdict(300, 500)
