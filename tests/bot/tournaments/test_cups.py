"""A group's own cup, and what a group that is not the club's sees of the club."""

import re

import pytest

from tests.bot.history.test_history import everything_stored
from tests.bot.tournaments.arena_steps import win
from tests.stage import board, find, labels, texts


@pytest.fixture
async def yard(stage):
    """A group that has nothing to do with the club. Its admin is the last of its people."""
    people = [stage.telegram.user(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    for user in people[:3]:
        await stage.say(user, "/start")
    group = stage.telegram.group("Yard", people, admins=people[3:])
    group.people = people
    return group


async def open_cup(stage, yard, system, joining=1):
    card = await stage.say(yard.people[0], "/cup@nardy_bot спринт", yard)
    await stage.tap(yard.people[0], system, card)
    for user in yard.people[1 : 1 + joining]:
        await stage.tap(user, "Join", card)
    return card


def opponents(*users):
    return [
        user
        for user in users
        if any(m.photo for m in user.chat.messages) and find(board(user), "Ready")
    ]


async def test_a_knock_out_runs_by_itself_and_leaves_nothing_in_the_club(stage, club, yard):
    ann, bob, cat, dan = yard.people
    heard = len(club.chat.messages), len(club.organiser.chat.messages)
    card = await open_cup(stage, yard, "Knock-out", 2)
    assert (await stage.tap(dan, "Join", card)).url and "4 — Ann, Bob, Cat, Dan" in card.text
    assert "open my chat by “Join”: Dan" in card.text
    await stage.wait(305)
    winner, loser = opponents(ann, bob, cat)
    await win(stage, winner, loser)
    await stage.wait(35)
    [rested] = {ann, bob, cat} - {winner, loser}
    await win(stage, winner, rested)
    assert f"🥇 {winner.first_name}" in yard.last.text and "Dan" not in card.text
    assert "Your place: 2 of 3" in rested.chat.last.text
    assert heard == (len(club.chat.messages), len(club.organiser.chat.messages))
    assert "No tournament has been played" in (await club.say("/tournaments")).text
    assert not await stage.redis.exists("roster:club", "competitions:results")
    assert winner.first_name in (await stage.say(dan, "/top@nardy_bot", yard)).text
    assert "Nobody here" in (top := (await club.say("/top", winner)).text) and "taken part" in top
    assert "Sprint: 15" in (await club.say("/me", winner)).text


async def test_an_arena_is_for_its_group_alone_and_a_latecomer_joins_by_the_card(stage, club, yard):
    ann, bob, cat, dan = yard.people
    card = await open_cup(stage, yard, "Arena")
    assert "whoever started" in (await stage.tap(bob, "Start now", card)).text
    await stage.tap(dan, "Start now", card)
    await stage.tap(cat, "Join", card)
    joining = find(card, "Join").data
    for data in (joining, joining.replace("tn:join", "td:panel")):
        press = club.organiser.press_data(await club.say("/id"), data)
        await stage.settle()
        assert "for one group" in press.text or "no longer works" in press.text
    await win(stage, ann, bob)
    await stage.wait(4)
    assert cat in opponents(ann, bob, cat)
    assert "The arena is on" in (await stage.say(bob, "/cup@nardy_bot", yard)).text
    assert "Points: 1" in (await club.say("/tournament", ann)).text

    await stage.tap(ann, "Confirm", await stage.say(ann, "/forget"))
    await stage.wait(10)
    assert "Deleted player — 1" in yard.last.text
    for key, value in (await everything_stored(stage.redis)).items():
        assert key.startswith(("flood:", "pace:")) or not re.search(f"Ann|{ann.id}", value), key


async def test_with_too_few_it_closes_and_another_can_begin(stage, yard):
    ann, bob, *_ = yard.people
    card = await open_cup(stage, yard, "Knock-out")
    await stage.tap(bob, "Leave", card)
    assert "needs two players" in (await stage.tap(ann, "Start now", card)).text
    await stage.wait(305)
    assert "did not take place" in card.text and not card.buttons
    again = await open_cup(stage, yard, "Arena")
    await stage.tap(ann, "Call it off", again)
    assert "called off" in bob.chat.last.text and not again.buttons


async def test_a_group_has_one_cup_at_a_time_and_ten_a_day(stage, yard):
    ann, bob, *_ = yard.people
    choices = await stage.say(bob, "/cup@nardy_bot", yard)
    assert "Someone else" in (await stage.tap(ann, "Arena", choices)).text
    for number in range(10):
        card = await open_cup(stage, yard, "Arena", 0)
        assert number or "a cup already" in (await stage.tap(bob, "Arena", choices)).text
        await stage.tap(ann, "Call it off", card)
    assert "10 cups a day" in (await stage.tap(bob, "Arena", choices)).text


async def test_after_a_long_outage_a_cup_is_called_off_and_nobody_forfeits(stage, yard):
    ann, *_ = yard.people
    await stage.tap(ann, "Start now", card := await open_cup(stage, yard, "Knock-out"))
    await stage.stop()
    stage.time.advance(1800)
    await stage.start()
    await stage.wait(25)
    assert "cancelled" in card.text and "The cup is called off" in texts(ann)
    assert "called off" in board(ann).text and "forfeit" not in board(ann).text


async def test_a_cup_follows_its_group_to_a_new_id_and_has_no_medals_without_a_game(stage, yard):
    group = stage.telegram.group("Small", yard.people, supergroup=False)
    group.people = yard.people
    await open_cup(stage, group, "Knock-out", 2)
    moved = group.migrate()
    await stage.settle()
    assert "Ann, Bob, Cat" in (await stage.say(yard.people[0], "/cup@nardy_bot", moved)).text
    await stage.wait(500)
    assert "no winners" in texts(moved) and "🥇" not in texts(moved)
    assert "is over" in (await stage.say(yard.people[0], "/standings@nardy_bot", moved)).text


async def test_only_the_clubs_groups_are_shown_its_commands(stage, club, yard):
    ann, *_, dan = yard.people

    async def shown():
        menu = stage.telegram.profile.menu(yard.id, ann.id, "en", admin=False)
        return {each["command"] for each in menu}, (
            await stage.say(ann, "/help@nardy_bot", yard)
        ).text

    commands, text = await shown()
    assert commands == {"play", "long", "short", "sprint", "cup", "board", "top", "puzzle", "help"}
    assert "club" not in text and "/schedule" not in text
    assert labels(await stage.say(dan, "/lobby@nardy_bot", yard)) == ["Open"]
    await stage.say(dan, "/subscribe@nardy_bot", yard)
    commands, text = await shown()
    assert {"schedule", "lobby", "club"} <= commands and "/schedule" in text
    await stage.say(dan, "/unsubscribe@nardy_bot", yard)
    assert "schedule" not in (await shown())[0]
