from datetime import timedelta

import pytest

from bot.tournaments import taking_part
from bot.tournaments.context import TournamentContext
from bot.users import Caller, Player
from tests.bot.tournaments.arena_steps import ARENA, games, met, points, win
from tests.stage import board, find, labels, opens, texts


async def arena_of(club, *names):
    await club.create(*ARENA)
    return await club.begin_online(*names)


async def skip_to_the_end(stage, club):
    """With the bot stopped, which spares the hour's timers."""
    end = (await club.state()).arena.ends_at
    await stage.stop()
    stage.time.advance((end - stage.time.now()).total_seconds() + 1)
    await stage.start()
    await stage.wait(1)


async def test_three_players_take_turns_through_a_restart_and_get_a_podium(stage, club):
    await club.create(*ARENA, when="01.03.2027 12:10")
    ann, bob, cat = (
        club.users.setdefault(n, stage.telegram.user(n)) for n in ("Ann", "Bob", "Cat")
    )
    await stage.wait(1)
    card = club.chat.last
    assert "It starts at 12:10 (Moscow)" in card.text and not card.silent
    for user in (ann, bob):
        await stage.say(user, "/start")
        assert "checked in" in (await stage.tap(user, "Join", card)).text
    await stage.wait_until((await club.state()).details.start, 1)
    cat.open_link((await stage.tap(cat, "Join", card)).url)
    await stage.settle()
    assert await met(club) == ["AB"] and find(cat.chat.last, "computer meanwhile")

    await win(stage, ann, bob, mars=True)
    assert "Points: 2. Your place: 1 of 3" in ann.chat.last.text and ann.chat.last.silent
    await stage.stop()
    await stage.start()
    await stage.wait(4)
    [game] = await games(club)
    [rested], [other] = {ann, bob} - {*game}, {*game} - {cat}
    await win(stage, cat, other)
    await stage.wait(4)
    assert {*(await games(club))[0]} == {rested, cat}
    assert "1. Ann — 2" in card.text and "Cat — 1 (1–0)" in card.text

    await club.ready(rested, cat)
    await club.panel()
    await club.tap("More", "End the tournament early", "Confirm")
    assert "Time is up" in other.chat.last.text and not find(card, "Join")
    await win(stage, cat, rested, mars=True)
    assert await points(club) == {"Cat": 3, "Ann": 2, "Bob": 0}
    assert "🥇 Cat\n🥈 Ann" in texts(club.chat) and "🥉" not in texts(club.chat)
    assert "Your place: 3 of 3" in bob.chat.last.text
    assert "1;Cat;3;2;0" in club.chat.last.document.data.decode()


async def test_two_who_have_just_met_wait_a_little_for_another_game_to_end(stage, club):
    await arena_of(club, "Ann", "Bob", "Cat", "Dan")
    first, (one, other) = await met(club), await games(club)
    await win(stage, *one)
    await stage.wait(8)
    assert len(await games(club)) == 1
    await win(stage, *other)
    await stage.wait(4)
    assert len(second := await met(club)) == 2 and not {*first} & {*second}
    await win(stage, *(await games(club))[0])
    await stage.wait(21)
    assert await met(club) == second


async def test_a_no_show_is_paused_with_no_points_to_anyone_and_can_play_on(stage, club):
    users = await arena_of(club, "Ann", "Bob", "Cat")
    [(came, absent)] = await games(club)
    [third] = {*users} - {came, absent}
    await club.ready(came)
    assert "within 1 min takes a pause" in board(absent).text
    await stage.wait(66)
    assert {*(await games(club))[0]} == {came, third} and not any((await points(club)).values())
    assert "That is no loss" in absent.chat.last.text and not absent.chat.last.silent
    await club.tap("Play on", user=absent)
    await stage.tap(third, "Pause", board(third))
    assert "You are taking a pause" in third.chat.last.text
    await club.tap("Play on", user=third)
    await stage.wait(4)
    assert {*(await games(club))[0]} == {came, absent}
    await club.ready(came, absent)
    await stage.resign(absent)
    await stage.wait(4)
    assert third not in (await games(club))[0], "who paused at a table waits a minute"
    assert (await points(club))[came.first_name] == 1, "given up before both had moved"


async def test_a_pause_lets_a_begun_game_end_and_giving_up_early_counts_as_a_mars(stage, club):
    ann, bob = await arena_of(club, "Ann", "Bob")
    await club.ready(ann, bob)
    while not (await stage.table(ann)).both_moved:
        await stage.play_on(ann, bob)
    await club.say("/tournament", bob)
    assert "After this game" in (await club.tap("Pause", user=bob)).text
    for label in ("☰", "🏳"):
        await stage.tap(bob, label, board(bob))
    assert "counts it as a mars" in board(bob).text
    await stage.tap(bob, "Confirm", board(bob))
    await stage.wait(30)
    assert await points(club) == {"Ann": 2, "Bob": 0} and not await games(club)
    assert labels(board(ann)) == ["🏁 Tournament", "🎓 Review", "‹ Menu", "☰ More"]


async def test_whoever_loses_on_time_or_is_in_another_timed_match_is_not_paired(stage, club):
    await club.create(*ARENA)
    club.users["Cat"], _ = await stage.seat("/sprint", stage.telegram.user("Cat"))
    ann, bob, cat = await club.begin_online("Ann", "Bob", "Cat")
    await club.ready(ann, bob)
    away, there = stage.in_turn(ann, bob)
    await stage.wait(85)
    assert not await games(club) and "taking a pause" in texts(away)
    await stage.tap(cat, "Cancel", board(cat))
    await stage.wait(4)
    assert {*(await games(club))[0]} == {there, cat}


@pytest.mark.parametrize("how", ["forget", "removed", "cancelled"])
async def test_a_game_that_has_not_begun_is_called_off_when_its_reason_goes(stage, club, how):
    ann, bob = await arena_of(club, "Ann", "Bob")
    if how == "forget":
        await club.say("/forget", bob)
        await club.tap("Confirm", user=bob)
    elif how == "removed":
        await club.tap("Players", "Bob", "Withdraw", "Confirm")
        bob.press_data(bob.chat.last, f"tn:join:{club.id}:0:0:")
    else:
        await club.tap("More", "Edit or cancel", "Cancel", "Confirm")
    await stage.wait(30)
    assert "called off" in board(ann).text and not await games(club)
    assert len((await club.state()).waiting) == 1 + (how == "cancelled")


async def test_an_arena_with_no_game_closes_quietly(stage, club):
    await club.create(*ARENA, when="01.03.2027 12:20")
    [ann] = await club.begin_online("Ann")
    heard = len(club.chat.messages), len(club.organiser.chat.messages)
    await skip_to_the_end(stage, club)
    assert "Too few players came" in ann.chat.last.text and find(ann.chat.last, "Find an opponent")
    assert heard == (len(club.chat.messages), len(club.organiser.chat.messages))
    assert "did not take place" in club.chat.last.text and not find(club.chat.last, "Join")
    assert "No tournament has been played" in (await club.say("/standings", ann)).text
    await club.say("/schedule")
    await move(club, "05.03.2027 19:00")
    assert find(await opens(stage, ann, club.link), "Withdraw") and not (await club.state()).closed


async def move(club, when):
    club.organiser.press_data(await club.say("/id"), f"org:move:{club.id}:0")
    await club.stage.settle()
    await club.say(when)
    await club.tap("Save")


async def test_an_arena_that_is_put_off_keeps_its_points_and_goes_on_at_the_new_time(stage, club):
    ann, bob = await arena_of(club, "Ann", "Bob")
    await win(stage, ann, bob)
    await move(club, "01.03.2027 15:00")
    await stage.wait_until((await club.state()).details.start, 1)
    assert not await games(club) and not (await club.state()).closed
    for user in (ann, bob):
        await club.tap("Play on", user=user)
    assert await met(club) == ["AB"] and (await points(club))["Ann"] == 1


async def test_a_clock_that_is_set_back_holds_up_no_pairing(stage, club):
    await win(stage, *await arena_of(club, "Ann", "Bob"))
    stage.step_clock(-3 * 3600)
    await club.say("/id", club.second)  # the step is noticed when a poll returns
    await stage.wait(5)
    assert await met(club) == ["AB"]


async def test_an_early_start_with_no_game_does_not_use_up_the_date(stage, club):
    await arena_of(club)
    panel = await club.tap("More", "End the tournament early", "Confirm")
    assert "has not started yet" in panel.text and await club.sign_up("Ann")


async def test_nobody_is_blamed_for_a_game_that_an_outage_kept_from_beginning(stage, club):
    ann, _ = await arena_of(club, "Ann", "Bob")
    await stage.stop()
    stage.time.advance(150)
    await stage.start_without_telegram()
    await stage.until(lambda: stage.app.loops[2].due)
    await stage.rest()
    assert not await games(club)
    await stage.stop()
    stage.telegram.recover()
    await stage.start()
    assert "connection was lost" in ann.chat.last.text and find(ann.chat.last, "Play on")


async def test_dropping_the_system_tells_those_who_were_called_and_removes_the_card(stage, club):
    await club.create(*ARENA, when="01.03.2027 12:10")
    ann, card = stage.telegram.user("Ann"), club.chat.last
    await club.say("/start", ann)
    await stage.tap(ann, "Join", card)
    await club.panel()
    await club.tap("Format", "No system", "Confirm")
    assert "called off" in ann.chat.last.text and card not in club.chat.messages


async def test_two_hundred_are_all_paired_and_the_next_is_refused_past_the_places(stage, club):
    await arena_of(club)

    async def come(tx, numbers):
        for number in numbers:
            tx.save(guest := Player(id=2**52 + number, name=f"Guest {number}", on_site=True))
            guest.network = str(number)
            await taking_part.join(
                Caller(tx, guest, tx.now), await TournamentContext.load(tx, club.id)
            )

    await stage.app.store.transact(lambda tx: come(tx, range(200)))
    await stage.settle()
    arena = (await club.state()).arena
    assert len({person for game in arena.playing for person in game.people}) == 200
    assert max(game.opened_at for game in arena.playing) - stage.time.now() < timedelta(seconds=1)
    await stage.app.store.transact(lambda tx: come(tx, range(200, 256)))
    late = stage.telegram.user("Late")
    assert "at most 256" in (await stage.tap(late, "Join", club.chat.last)).text
