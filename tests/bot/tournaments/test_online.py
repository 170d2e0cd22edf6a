import pytest

from bot.tournaments.context import TournamentContext
from tests.stage import GO_ON, board, find, labels, texts

SPRINT = ("Sprint", "Match to", "1")


async def resign_round(club):
    """At each table the name that sorts last resigns."""
    for names in await club.playing():
        winner, loser = (club.users[name] for name in sorted(names))
        await club.ready(winner, loser)
        await club.stage.resign(loser)


async def test_it_calls_for_check_in_and_starts_by_itself_with_those_who_came(stage, club):
    await club.create("Online", *SPRINT)
    ann, bob, cat = await club.sign_up("Ann", "Bob", "Cat")
    await stage.wait_until((start := (await club.state()).details.start), -16 * 60)
    assert not find(ann.chat.last, "I am here")
    await stage.wait(70)
    for user in (ann, bob):
        assert not user.chat.last.silent
        await club.tap("I am here", user=user)
    await stage.wait_until(start, -1)
    assert not (await club.state()).started
    await stage.wait(6)
    assert "not in the draw" in cat.chat.last.text and not ann.chat.last.silent
    assert "within 3 min forfeits" in board(ann).text and not find(board(ann), "Cancel")
    await club.ready(ann, bob)
    while "🏆" not in texts(ann):
        await stage.play_on(ann, bob)
    winner = (await club.context()).tournament.podium[0][1]
    name = (await club.context()).roster.people[winner].name
    assert f"🏆 {name} wins" in texts(ann) and f"🥇 {name}" in texts(club.chat)
    assert not any(find(message, "Rematch") for message in ann.chat.messages)


async def test_with_fewer_than_two_it_pauses_and_tells_the_organiser(stage, club):
    await club.create("Online")
    await club.sign_up("Ann", "Bob")
    await stage.wait(3700)
    assert "Fewer than two" in club.organiser.chat.last.text and (await club.state()).paused


async def test_whoever_is_not_ready_forfeits_and_if_neither_is_both_do(stage, club):
    await club.create("Online", *SPRINT, "Swiss, to losses", "Wait", "1")
    await club.begin_online("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
    (came, absent), neither, playing = ([club.users[n] for n in ns] for ns in await club.playing())
    called = stage.shown_at(absent)
    await club.ready(came, *playing)
    await stage.resign(playing[0])
    await stage.wait_until(called, 58)
    assert len(await club.playing()) == 2
    await stage.wait_until(called, 65)
    records = await club.records()
    assert [records[user.first_name][1:] for user in (came, absent, *neither)] == [
        (1, 0),
        (0, 1),
        (0, 1),
        (0, 1),
    ]
    await club.tap("Return to the tournament", user=absent)
    await stage.wait(35)
    paired = {name for names in await club.playing() for name in names}
    assert paired == {user.first_name for user in (came, absent, *playing)}


@pytest.mark.parametrize("ends_in_time", [True, False])
async def test_a_player_in_another_timed_match_holds_up_only_their_own_table(
    stage, club, ends_in_time
):
    await club.create("Online", *SPRINT, "Wait", "1")
    club.users["Ann"], _ = await stage.seat("/sprint", stage.telegram.user("Ann"))
    ann, *_ = await club.begin_online("Ann", "Bob", "Cat", "Dan")
    assert "is in the way" in ann.chat.last.text
    assert sum(bool(each.match) for each in (await club.state()).current.pairings) == 1
    if ends_in_time:
        await stage.tap(ann, "Cancel", board(ann))
    await stage.wait(5 if ends_in_time else 70)
    assert ("forfeits" in board(ann).text) == ends_in_time
    assert (await club.records())["Ann"][2] == (not ends_in_time)


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("how", ["block", "forget"])
async def test_someone_who_blocks_the_bot_or_erases_their_data_loses_and_the_rest_go_on(
    stage, club, how, begun
):
    await club.create("Online", *SPRINT, "Wait", "1")
    await club.begin_online("Ann", "Bob", "Cat", "Dan")
    (leaver, stayer), others = ([club.users[n] for n in names] for names in await club.playing())
    await club.ready(stayer, *others, *[leaver] * begun)
    await stage.resign(others[0])
    if how == "block":
        leaver.block()
        while any(word in label for label in labels(board(stayer)) for word in GO_ON):
            await stage.play_on(stayer)
    else:
        await club.say("/forget", leaver)
        await club.tap("Confirm", user=leaver)
    while len((await club.state()).rounds) < 2:
        await stage.wait(5)
    assert sorted(*await club.playing()) == sorted([stayer.first_name, others[1].first_name])
    assert how == "block" or "erased" in leaver.chat.last.text


async def test_the_organiser_pauses_and_rules_on_a_live_match(stage, club):
    await club.create("Online", *SPRINT)
    await club.begin_online("Ann", "Bob", "Cat", "Dan")
    (one, other), (third, _) = await club.playing()
    await club.ready(*club.users.values())
    await club.tap("Pause", f"{one} — {other}", other, "By forfeit", "Confirm")
    assert f"{one} loses by forfeit" in board(club.users[one]).text
    await stage.resign(club.users[third])
    await stage.wait(300)
    assert not await club.playing() and len((await club.state()).rounds) == 1
    await club.tap("Resume")
    await stage.wait(35)
    assert other in (await club.playing())[0] and (await club.records())[one][1:] == (0, 1)


async def test_an_online_round_is_taken_back_with_no_forfeit(stage, club):
    await club.create("Online", *SPRINT)
    ann, _ = await club.begin_online("Ann", "Bob")
    await club.tap("More", "Take back", "Confirm")
    await stage.wait(600)
    assert "called off" in board(ann).text and not (await club.state()).started
    await club.tap("Start now", "Confirm")
    assert find(board(ann), "Ready")


@pytest.mark.parametrize(("down", "paused"), [(25, False), (170, False), (7200, True)])
async def test_an_outage_forfeits_nobody(stage, club, down, paused):
    await club.create("Online", *SPRINT)
    users = await club.begin_online("Ann", "Bob")
    await stage.wait_until(stage.shown_at(users[0]), 165)
    await stage.stop()
    stage.time.advance(down)
    await stage.start()
    await stage.wait(1000 if paused else 8)
    assert len(await club.playing()) == 1 and (await club.state()).paused == paused
    if paused:
        await club.tap("Run the tournament", "Resume")
    await club.ready(*users)
    assert "👉" in board(users[0]).text + board(users[1]).text


async def step_clock(stage, club, *steps):
    for seconds in steps:
        stage.step_clock(seconds)
        await club.say("/id", club.second)  # the step is noticed when a poll returns


@pytest.mark.parametrize("steps", [(-45, 45) * 3, (45, -45) * 3, (-10800, 10800), (-45,)])
async def test_clock_steps_leave_the_start_at_its_time(stage, club, steps):
    await club.create("Online", *SPRINT, when="01.03.2027 12:05")
    for user in await club.sign_up("Ann", "Bob"):
        await stage.wait(1)
        await club.tap("I am here", user=user)
    await step_clock(stage, club, *steps)
    start = (await club.state()).details.start
    await stage.wait_until(start, -sum(steps) - 1)
    assert not (await club.state()).started
    await stage.wait(10)
    assert (await club.state()).started


@pytest.mark.parametrize("steps", [(45,), (-45,), (-10800,), (45, -45), (-10800, 10800)])
async def test_clock_steps_leave_a_busy_player_the_promised_wait(stage, club, steps):
    await club.create("Online", *SPRINT, "Wait", "1")
    club.users["Ann"], _ = await stage.seat("/sprint", stage.telegram.user("Ann"))
    await club.begin_online("Ann", "Bob")
    began = (await club.state()).wait.since
    await stage.wait(20)
    await step_clock(stage, club, *steps)
    await stage.wait_until(began, 58)
    assert await club.playing()
    await stage.wait(12)
    assert (await club.records())["Ann"][1:] == (0, 1)


async def test_a_break_begun_before_a_step_back_is_noticed_is_not_cut_short(stage, club):
    await club.create("Online", *SPRINT)
    await club.begin_online("Ann", "Bob", "Cat", "Dan")
    await resign_round(club)

    async def begin_break(tx):
        context = await TournamentContext.load(tx, club.id)
        await context.begin_wait()
        context.save()

    await stage.stop()
    stage.step_clock(-45)
    await stage.app.store.transact(begin_break)
    await stage.start()
    await stage.wait(25)
    assert not await club.playing()
    await stage.wait(12)
    assert await club.playing()


async def test_a_moved_event_moves_its_check_in(stage, club):
    await club.create("Online")
    [ann] = await club.sign_up("Ann")
    await club.say("/schedule")
    await club.tap("Cup", "Manage", "Move")
    await club.say("01.03.2027 12:10")
    await club.tap("Save")
    await stage.wait(2)
    assert any(find(message, "I am here") for message in ann.chat.messages)
