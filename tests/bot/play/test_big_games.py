"""Short and long nardy in private chats, and the settings that change how they are played."""

import pytest

from tests.stage import board, find, labels, plays


@pytest.mark.parametrize(("command", "name"), [("/short", "Short"), ("/LONG", "Long")])
async def test_a_whole_match_is_played_on_a_relaxed_clock(stage, command, name):
    players = await stage.seat(f"{command} 1")
    assert f"{name} nardy, one game" in board(players[0]).text
    assert "3 days for every turn" in board(players[0]).text
    await stage.play_until("🏆", *players)
    assert all("🏆" in board(player).text for player in players)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (("24x14 20", "24x15", 6, 5), "One checker a turn"),
        (("24x15", "24x14 21", 3, 3), "only two checkers"),
        (("20 11 5x5 4x2 3x2 2x2 1x2", "24x15", 5, 1), "six points in a row"),
    ],
)
async def test_the_board_says_which_rule_took_a_move_away(stage, position, reason):
    mover, _ = await stage.begin("/long")
    await stage.arrange(mover, *position)
    assert reason in board(mover).text.partition("👉")[2]
    await stage.arrange(mover, "20 15", "24x15", 2, 1)
    assert reason not in board(mover).text.partition("👉")[2]


async def test_a_forced_play_is_explained_to_both_players(stage):
    mover, other = await stage.begin("/long")
    table = await stage.table(mover)
    roll, _ = table.match.dice.roll()
    assert not roll.is_double
    stop = 24 - sum(roll)
    await stage.arrange(mover, "24", f"24x14 {table.match.terms.variant.rules.opposite(stop)}")
    await stage.tap(mover, "Roll")
    assert all("must be the larger" in board(player).text for player in (mover, other))


async def test_many_outcomes_are_chosen_a_die_at_a_time_with_undo(stage):
    mover, other = await stage.begin("/short")
    await stage.arrange(mover, "24x2 13x5 8x3 6x5", "24x2 13x5 8x3 6x5", 2, 2)
    first = labels(board(mover))
    await stage.tap(mover, "13→11")
    assert "13→11 …" in board(mover).text
    await stage.tap(mover, "Undo")
    assert labels(board(mover)) == first
    while "👉" in board(mover).text:
        await stage.tap(mover, "→")
    assert "2-2" in board(other).text


async def test_step_by_step_and_confirmation_apply_at_once(stage):
    mover, other = await stage.begin("/short")
    await stage.arrange(mover, "24 13", "6x15", 2, 1)
    await stage.say(mover, "/settings")
    await stage.tap(mover, "Step by step")
    await stage.tap(mover, "Ask first")
    assert all(button.text.count("→") == 1 for button in plays(mover))
    await stage.tap(mover, "24→22")
    await stage.tap(mover, "13→12")
    assert not plays(mover) and "👉" not in board(other).text
    await stage.tap(mover, "Undo")
    await stage.tap(mover, "22→21")
    await stage.tap(mover, "Confirm", board(mover))
    assert "24→21" in board(mover).text and "👉" in board(other).text


async def test_the_theme_and_the_side_of_home_change_only_ones_own_picture(stage):
    mover, other = await stage.begin("/long")
    theirs, pictures = board(other).photo, [board(mover).photo]
    screen = await stage.say(mover, "/settings")
    for label in ("High contrast", "Home left"):
        await stage.tap(mover, label)
        assert find(screen, f"✓ {label}")
        pictures.append(board(mover).photo)
    assert len(set(pictures)) == 3 and board(other).photo == theirs
    await stage.tap(mover, "Русский")
    assert "Настройки" in screen.text


async def test_a_forged_setting_changes_nothing(stage):
    user = stage.telegram.user("Host")
    screen = await stage.say(user, "/settings")
    for data in ("set:theme:pink", "set:zone:../etc", "set:unmute:x", "set:language:xx"):
        press = user.press_data(screen, data)
        await stage.settle()
        assert "no longer works" in press.text


async def test_the_cube_question_can_be_switched_off_and_on(stage):
    mover, other = await stage.begin("/short")
    while not find(board(other), "Double"):
        await stage.tap(mover, "→")
    await stage.tap(other, "☰")
    await stage.tap(other, "Do not offer")
    assert plays(other)
    for _ in range(8):
        await stage.play_on(mover, other)
        assert not find(board(other), "Double")
    await stage.tap(other, "☰")
    await stage.tap(other, "cube again")
    for _ in range(8):
        if find(board(other), "Double"):
            return
        await stage.play_on(mover, other)
    pytest.fail("the question never came back")
