"""The buttons themselves, followed as a player would, over seeded positions and the worst ones."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from bot.chat.html import HTML
from bot.chat.play.board_view import BoardView
from bot.chat.play.keyboards import board_keyboard
from bot.chat.play.presses import BoardAction, TablePress
from bot.links import Links
from bot.locales import Language, Translator
from bot.matches.step_codes import decode
from bot.matches.table import SeatedPlayer, Table
from bot.matches.view import view_of
from bot.users.players import Player, Preferences
from rules import BySeat, LegalPlays, Roll, Seat, Variant, format_side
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


def board_for(variant, mine, theirs, roll, preferences):
    match = replace(white_on_turn(mine, theirs, roll=roll, variant=variant), decision=99_999)
    players = BySeat(SeatedPlayer(1, "a"), SeatedPlayer(2, "b"))
    table = Table(id="x" * 8, match=match, players=players, boards=[], opened_at=NOW, link="")
    table.boards = table.private_boards()
    players = BySeat(Player(id=1, preferences=preferences), Player(id=2))
    text = view_of(table, Seat.WHITE), Translator(Language.RUSSIAN), HTML, Seat.WHITE
    return BoardView(*text, table.boards[0], players, False, False, "", Links())


def keys_after(view, taps):
    """Each button with its place: its row from the bottom, its column, and the row's length."""
    drafted, view.board.taps = replace(view.match, draft=decode(view.match.game.legal, taps)), taps
    rows = board_keyboard(replace(view, match=drafted)).inline_keyboard
    assert len(rows) <= 6 and max(map(len, rows)) <= 8
    return [
        (key, (up, across, len(row)))
        for up, row in enumerate(reversed(rows))
        for across, key in enumerate(row)
        if key.text != "·"
    ]


@pytest.mark.parametrize("variant", [Variant.SHORT, Variant.LONG])
def test_after_any_step_its_row_holds_no_button_that_ends_the_turn(variant):
    steps = 0
    for turn in self_play(variant, 40):
        view = board_for(*turn, Preferences())
        for key, (row, _, _) in keys_after(view, ""):
            if key.text.endswith("…"):
                view.board.stepped_row, steps = row, steps + 1
                after = keys_after(view, TablePress.unpack(key.callback_data).choice)
                assert not [k.text for k, (up, _, _) in after if up == row and k.style]
    assert steps > 50


def explore(*turn):
    """The results that the keyboards lead to, with each keyboard checked on the way."""
    view = board_for(*turn)
    legal, results, seen, waiting = view.match.game.legal, set(), set(), [("", None)]
    while waiting:
        taps, a_tap_ago = waiting.pop()
        keys = [key for key, _ in keys_after(view, taps)]
        assert max(len(key.callback_data.encode()) for key in keys) <= 64
        assert len({key.text for key in keys}) == len(keys)
        presses = [(key, TablePress.unpack(key.callback_data)) for key in keys]
        undo = [press.choice for key, press in presses if "↩" in key.text]
        assert undo == ([] if a_tap_ago is None else [a_tap_ago])
        onward = [(key, press) for key, press in presses if "→" in key.text or "✅" in key.text]
        assert onward
        for key, press in onward:
            steps, final = decode(legal, press.choice), press.action is BoardAction.MOVE
            assert final == (key.style == "success") != key.text.endswith("…")
            if final:
                assert steps == decode(legal, taps) or not view.habits.confirm
                results.add(legal.whole(steps).result)
            elif (stage := (legal.position_after(steps), len(steps))) not in seen:
                seen.add(stage)
                waiting.append((press.choice, taps))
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


def test_undo_takes_back_one_tap_of_a_double_whether_it_was_a_step_or_a_pair():
    view = board_for(Variant.SHORT, "24x2 13x5 8x3 6x5", "24x2 13x5 8x3 6x5", (2, 2), Preferences())

    def press(taps, label):
        key = next(key for key, _ in keys_after(view, taps) if key.text.endswith(label))
        return TablePress.unpack(key.callback_data).choice

    one = press("", "13→11…")
    assert press(press(one, "13→11…"), "Вернуть") == one
    assert press(press("", "13→11(2)…"), "Вернуть") == ""


@pytest.mark.parametrize("variant", [Variant.SHORT, Variant.LONG])
def test_after_a_step_the_other_dies_buttons_are_where_they_were(variant):
    kept = moved = 0
    for turn in (each for each in self_play(variant, 80) if not each[3].is_double):
        view = board_for(*turn, Preferences())
        first = keys_after(view, "")
        before = {key.text.split()[-1].rstrip("…"): place for key, place in first}
        for key in (key for key, _ in first if key.text.endswith("…")):
            for then, place in keys_after(view, TablePress.unpack(key.callback_data).choice):
                if old := before.get(then.text.split()[-1]):
                    kept, moved = kept + (old == place), moved + (old != place)
    assert kept > 500 and moved < kept / 20
