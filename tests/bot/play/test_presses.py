"""Presses that must change nothing, or take effect only once."""

from tests.stage import board, find, plays


async def assert_declined(stage, user, message, data, player):
    before = await stage.table(player), board(player).edits
    press = user.press_data(message, data)
    await stage.settle()
    assert press.text, data
    assert (await stage.table(player), board(player).edits) == before, data


async def test_a_stale_press_changes_nothing(stage):
    first, second = await stage.begin()
    await stage.tap(first, "→")
    roll = find(board(second), "Roll")
    for player, label in ((second, "Roll"), (second, "→"), (first, "Roll"), (first, "→")):
        await stage.tap(player, label)
    assert find(board(second), "Roll")
    await assert_declined(stage, second, board(second), roll.data, second)


async def test_of_two_quick_presses_only_the_first_counts(stage):
    first, second = await stage.begin()
    decision = (await stage.table(first)).match.decision
    chosen, other = plays(first)[:2]
    presses = [first.press(board(first), button) for button in (chosen, chosen, other)]
    await stage.settle()
    assert [bool(press.text) for press in presses] == [False, True, True]
    assert chosen.text in board(first).text
    assert (await stage.table(second)).match.decision == decision + 1


async def test_a_redelivered_update_takes_effect_once(stage):
    first, _ = await stage.begin()
    opening = await stage.tap(first, "More")
    await stage.tap(first, "Back")
    stage.telegram.redeliver(opening.update_id)
    await stage.settle()
    assert plays(first)


async def test_forged_presses_change_nothing(stage):
    first, _ = await stage.begin()
    _, table, decision, _, play = plays(first)[0].data.split(":")
    forgeries = [
        "move:", f"move:{play[:2]}", f"move:{play}{play}", "move:z9", "move:я", "draft:",
        "say:roll", "say:double", "say:take", "say:accept", "say:ready", "say:resign_match",
        "say:flag", "resign:", "resigned:", "resigned:3", "panel:resign", "panel:x", "leave:",
        "again:", "win:", "draft:a1",
    ]  # fmt: skip
    for data in (
        *(f"t:{table}:{decision}:{forgery}" for forgery in forgeries),
        *(f"t:{table}:{wrong}:move:{play}" for wrong in (-1, 99, "x", "")),
        *(f"t:absent:{decision}:move:{play}", "t", "t::::", "new:sprint:99", "lang:xx", "?"),
    ):
        await assert_declined(stage, first, board(first), data, first)


async def test_neither_the_opponent_nor_a_bystander_can_move(stage):
    first, second = await stage.begin()
    await assert_declined(stage, second, board(second), plays(first)[0].data, first)
    bystander = stage.telegram.user("Bystander")
    menu = await stage.say(bystander, "/start")
    for button in (each for each in board(first).buttons if each.text[0] != "❓"):
        await assert_declined(stage, bystander, menu, button.data, first)


async def test_two_players_ready_at_once_start_one_game(stage):
    players = await stage.seat()
    presses = [player.press(board(player), find(board(player), "Ready")) for player in players]
    await stage.settle()
    assert not any(press.text for press in presses)
    assert sum(bool(plays(player)) for player in players) == 1


async def test_two_players_resigning_at_once_see_the_same_winner(stage):
    players = await stage.begin()
    for player in players:
        await stage.tap(player, "More")
        await stage.tap(player, "Resign match")
    presses = [player.press(board(player), find(board(player), "Confirm")) for player in players]
    await stage.settle()
    assert sorted(bool(press.text) for press in presses) == [False, True]
    assert len({board(player).text.splitlines()[0] for player in players}) == 1


async def test_an_undecodable_update_does_not_hold_up_the_press_behind_it(stage):
    first, second = await stage.begin()
    stage.telegram.push_update({"callback_query": {"id": 1, "from": "nobody"}})
    stage.telegram.push_update({"message": {"chat": []}})
    await stage.tap(first, "→")
    assert find(board(second), "Roll")
