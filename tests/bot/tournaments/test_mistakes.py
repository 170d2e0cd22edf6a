"""What an organiser does by mistake or in a hurry is warned of, and can be undone."""

import pytest

from tests.stage import board, find, texts


async def begin(club, *settings, names=("Ann", "Bob", "Cat", "Dan")):
    await club.create("Over the board", *settings, "Match to", "5")
    await club.add(*names)
    await club.publish()


async def withdraw(club, name):
    await club.panel()
    asked = (await club.tap("Players", name, "Withdraw the player")).text
    await club.tap("Confirm")
    return asked


async def test_a_withdrawal_that_ends_the_tournament_says_so_and_can_be_undone(club):
    await begin(club, names=("Ann", "Bob"))
    await club.finish_round()
    assert "This ends the tournament" in await withdraw(club, "Ann")
    assert (await club.state()).finished_at
    await club.tap("Ann", "Put into the draw")
    assert not (await club.state()).finished_at


async def test_an_early_end_can_be_undone(club):
    await begin(club)
    await club.finish_round()
    await club.tap("More", "End the tournament", "Confirm", "More", "Go on with")
    await club.publish()
    assert len(await club.playing()) == 2


async def test_a_round_with_only_a_forfeit_can_be_taken_back(club):
    await begin(club)
    assert "ends the tournament" not in await withdraw(club, "Ann")
    await club.panel()
    await club.tap("More", "Take back", "Confirm")
    assert not (await club.state()).started


async def test_a_late_entrant_added_by_mistake_leaves_no_trace(club):
    await begin(club)
    await club.add("Eve")
    await club.say("thanks")
    assert len(await club.records()) == 5
    await withdraw(club, "Eve")
    assert len(await club.records()) == 4


async def test_someone_both_added_and_signed_up_is_pointed_out(club):
    await club.create("Over the board")
    await club.add("Ann", "Bob")
    await club.sign_up("Ann")
    assert "Both added by name and signed up: Ann" in (await club.panel()).text


@pytest.mark.parametrize("score", ["5 3", "5/3"])
async def test_a_score_may_have_a_space_or_a_slash(club, score):
    await begin(club, names=("Ann", "Bob"))
    assert "Recorded: Ann 5:3 Bob" in (await club.say(f"Ann Bob {score}")).text


async def test_a_player_who_types_a_score_is_shown_the_buttons(club):
    await club.create("Over the board")
    ann, _ = await club.sign_up("Ann", "Bob")
    await club.publish()
    assert find(await club.say("7:3", ann), "I won")


async def test_nobody_forfeits_during_a_pause(stage, club):
    await club.create("Online", "Sprint")
    users = await club.begin_online("Ann", "Bob")
    await club.tap("Pause")
    await stage.wait(600)
    assert "paused" in texts(users[0]) and len(await club.playing()) == 1
    await club.tap("Resume")
    assert all(find(board(user), "Ready") for user in users)


async def test_no_shows_get_no_medals(stage, club):
    await club.create("Online", "Sprint")
    await club.begin_online("Ann", "Bob")
    await stage.wait(300)
    assert "no winners" in texts(club.chat) and "🥇" not in texts(club.chat)


async def test_the_players_can_be_written_to_after_the_start(club):
    await club.create("Over the board")
    ann, _ = await club.sign_up("Ann", "Bob")
    await club.publish()
    await club.say("/schedule")
    await club.tap("Cup", "Manage", "Write")
    await club.say("Lunch is at two")
    await club.tap("Send")
    await club.stage.wait(5)
    assert "Lunch is at two" in texts(ann)
