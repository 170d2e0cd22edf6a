import re
from hashlib import sha256

from bot.matches.action_log import read_log
from rules import Match
from tests.stage import board, find, labels, plays, texts


async def test_a_match_is_played_to_its_end_by_buttons_and_can_be_checked_afterwards(stage):
    players = await stage.seat("/sprint 2")
    promised = {(await stage.fair_dice(player))[0] for player in players}
    while "🏆" not in board(players[0]).text:
        for player in players:
            assert "🏆" not in texts(player)
            assert stage.seed not in texts(player)
            for button in board(player).buttons:
                assert ("→" in button.text) == (":move:" in button.data or "…" in button.text)
        await stage.play_on(*players)

    for player in players:
        assert texts(player).count("🏆") == 1
        assert sum(bool(message.photo) for message in player.chat.messages) == 1
        await stage.tap(player, "More", board(player))
        _, seed = await stage.fair_dice(player)
        assert promised == {sha256(seed.encode()).hexdigest()}
    table = await stage.table(players[0])
    log = await stage.app.store.transact(lambda tx: read_log(tx, table))
    assert Match.new(table.match.terms, seed).replay(log) == table.match
    assert {call.status for call in stage.telegram.calls} == {200}


async def test_a_turn_costs_one_edit_in_each_chat(stage):
    players = await stage.begin("/sprint 1")
    for _ in range(3):
        before = len(stage.telegram.calls)
        await stage.play_on(*players)
        calls = [(c.chat_id, c.method) for c in list(stage.telegram.calls)[before:] if c.chat_id]
        assert sorted(calls) == sorted((player.id, "editMessageMedia") for player in players)


async def test_a_possible_double_costs_the_mover_one_more_edit(stage):
    first, second = await stage.begin()
    await stage.tap(first, "→")
    before = board(first).edits, board(second).edits
    await stage.tap(second, "Roll")
    await stage.tap(second, "→")
    assert (board(first).edits, board(second).edits) == (before[0] + 1, before[1] + 2)


async def test_only_the_player_on_turn_is_offered_plays(stage):
    first, second = await stage.begin()
    assert plays(first)
    assert not plays(second)
    assert board(first).photo != board(second).photo


async def test_many_outcomes_are_offered_in_steps_that_can_be_undone(stage):
    stage.seed = f"{11:064x}"  # The reply to the opening is 4-4, with 15 outcomes.
    first, second = await stage.begin("/sprint 1")
    await stage.tap(first, "→")
    assert len((await stage.table(second)).match.game.legal.plays) > 12
    offered, picture, edits = labels(board(second)), board(second).photo, board(first).edits
    assert not find(board(second), "Undo")

    await stage.tap(second, "…")
    assert board(second).photo != picture
    assert "→" not in find(board(second), "Undo").text
    await stage.tap(second, "Undo")
    assert (labels(board(second)), board(second).photo) == (offered, picture)

    await stage.tap(second, "…")
    assert board(first).edits == edits
    while plays(second):
        await stage.tap(second, "→")
    assert "4-4" in board(first).text
    assert not find(board(second), "Undo")


async def test_board_brings_the_board_to_the_bottom_and_play_goes_on_there(stage):
    first, second = await stage.begin()
    old = board(first)
    new = await stage.say(first, "/board")
    assert new.photo
    assert old.deleted
    await stage.tap(first, "→", new)
    assert find(board(second), "Roll")
    assert not plays(first)


async def test_board_without_a_match_says_so(stage):
    answer = await stage.say(stage.telegram.user("Host"), "/board")
    assert "no match" in answer.text
    assert answer.buttons


async def test_the_match_waits_for_both_players_to_be_ready(stage):
    host, guest = await stage.seat()
    await stage.tap(host, "Ready")
    await stage.wait(300)
    assert not find(board(host), "Ready")
    assert not plays(host) + plays(guest)
    await stage.tap(guest, "Ready")
    assert await stage.time_left(host) > 97


async def test_either_player_can_call_the_match_off_before_it_begins(stage):
    host, guest = await stage.seat()
    await stage.tap(guest, "Cancel", board(guest))
    for player in (host, guest):
        assert "called off" in board(player).text
        assert "🏆" not in texts(player)
        assert find(await stage.say(player, "/sprint"), "Share")


async def test_a_table_where_one_player_never_gets_ready_is_given_up(stage):
    host, guest = await stage.seat()
    await stage.tap(host, "Ready")
    await stage.wait(590)
    assert find(board(guest), "Ready")
    await stage.wait(20)
    for player in (host, guest):
        assert "not started in time" in board(player).text
        assert find(await stage.say(player, "/sprint"), "Share")


async def test_a_board_in_play_leaves_room_for_its_picture_on_a_phone(stage):
    stage.seed = f"{11:064x}"
    players = await stage.begin("/sprint 1")
    for _ in range(6):
        await stage.play_on(*players)
        for player in players:
            assert len(re.split("\n(Ringed|Finish the)", board(player).text)[0].splitlines()) <= 4
            assert len(board(player).keyboard) <= 6
