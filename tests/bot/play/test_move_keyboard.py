"""The buttons themselves, followed as a player would, over seeded positions and the worst ones."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from bot.locales import Language, Translator
from bot.matches.table import SeatedPlayer, Table
from bot.play.board_view import BoardView
from bot.play.choices import decode
from bot.play.keyboards import board_keyboard
from bot.play.presses import BoardAction, TablePress
from bot.users.players import Player, Preferences
from rules import BySeat, LegalPlays, Roll, Variant, format_side
from tests.rules.table import white_on_turn

SCATTERED = " ".join(map(str, range(24, 9, -1)))
WORST = [
    (Variant.SHORT, SCATTERED, "24x15", (1, 1)),
    (Variant.SHORT, "24 23 22 21 20 19 18 17 16 15 14 13 12 11 10", "24 23 22 21 20 19 18", (2, 1)),
    (Variant.LONG, "24x4 23 22 20 19 18 16 15 11 9 7 3", "24x15", (2, 2)),
]


def self_play(variant, turns):
    random, position = Random(7), variant.rules.start
    for _ in range(turns):
        roll = Roll(random.randint(1, 6), random.randint(1, 6))
        plays = LegalPlays(variant, position, roll).plays
        if len(plays) > 1:
            yield variant, *map(format_side, position), roll
        result = random.choice(plays).result if plays else position
        position = result.flipped() if result.mine else variant.rules.start


def explore(variant, mine, theirs, roll, preferences):
    """The results that the keyboards lead to, with each keyboard checked on the way."""
    match = replace(white_on_turn(mine, theirs, roll=roll, variant=variant), decision=99_999)
    sitters = BySeat(SeatedPlayer(1, "a"), SeatedPlayer(2, "b"))
    table = Table(id="x" * 8, match=match, sitters=sitters, boards=[], opened_at=NOW, link="")
    table.boards = table.private_boards()
    players = BySeat(Player(id=1, preferences=preferences), Player(id=2))
    view = BoardView(table, table.boards[0], players, Translator(Language.RUSSIAN), False)
    legal, results, seen, drafts = match.game.legal, set(), set(), [()]
    while drafts:
        table.draft = drafts.pop()
        markup = board_keyboard(view)
        keys = [key for row in markup.inline_keyboard for key in row]
        assert len(keys) <= 100 and max(map(len, markup.inline_keyboard)) <= 8
        assert len(markup.model_dump_json(exclude_none=True).encode()) < 10_000
        assert max(len(key.callback_data.encode()) for key in keys) <= 64
        assert len({key.text for key in keys}) == len(keys)
        presses = [TablePress.unpack(key.callback_data) for key in keys]
        chosen = [
            (p.act, decode(legal, p.choice))
            for p in presses
            if p.act in (BoardAction.DRAFT, BoardAction.MOVE)
        ]
        undo = [steps for _, steps in chosen if len(steps) < len(table.draft)]
        assert len(undo) == bool(table.draft) and len(chosen) > len(undo)
        assert all(table.draft[: len(steps)] == steps for steps in undo)
        for act, steps in chosen:
            if act is BoardAction.MOVE:
                assert steps == table.draft or not preferences.confirm
                results.add(legal.whole(steps).result)
            elif (
                steps not in undo and (key := (legal.position_after(steps), len(steps))) not in seen
            ):
                seen.add(key)
                drafts.append(steps)
    return results, {play.result for play in legal.plays}


NOW = datetime(2027, 1, 1, tzinfo=UTC)
HABITS = [Preferences(), Preferences(stepwise=True), Preferences(confirm=True)]


@pytest.mark.parametrize("preferences", HABITS, ids=["usual", "stepwise", "confirm"])
@pytest.mark.parametrize("variant", list(Variant))
def test_the_keyboard_reaches_exactly_the_legal_results(variant, preferences):
    for turn in self_play(variant, 60):
        reached, legal = explore(*turn, preferences)
        assert reached == legal, turn


@pytest.mark.parametrize("turn", WORST)
def test_the_worst_rolls_fit_telegrams_limits(turn):
    reached, legal = explore(*turn, Preferences())
    assert reached == legal
    assert len(legal) > 190
