"""An online evening that is set up once, and the weekly digest."""

from datetime import timedelta

from bot.club import events, organising
from bot.tournaments.record import Tournament
from bot.users import Caller, Player
from rules import Variant
from tests.bot.tournaments.arena_steps import ARENA, win
from tests.stage import find, labels, texts

WEEKLY = "каждый вторник в 19:00"


async def formats(stage):
    """Each coming date's id, and its system and game if it has a format."""

    async def read(tx):
        dates = await events.upcoming(tx)
        held = {e.id: e.rules for e in await tx.load_all(Tournament, [e.id for e in dates])}
        return {e.id: e.id in held and f"{held[e.id].system} {held[e.id].game}" for e in dates}

    return await stage.app.store.transact(read)


async def skip_to(stage, moment, minutes=0):
    await stage.stop()
    stage.time.advance((moment + timedelta(minutes=minutes) - stage.time.now()).total_seconds())
    await stage.start()
    await stage.wait(1)


async def test_each_date_announces_opens_runs_reports_and_counts_for_the_season(stage, club):
    await club.say("/season")
    await club.tap("New season")
    for answer in ("Spring", "2027"):
        await club.say(answer)
    await club.create(*ARENA, "Lasts", "20", title="Evening", when=WEEKLY)
    dates = await formats(stage)
    assert {*dates.values()} == {"arena sprint"} and len(dates) > 7
    assert sum("Evening" in each for each in labels(await club.say("/tournaments"))) == 1
    await stage.tap(club.organiser, "weekly digest", club.chat.messages[1])
    start, told = (await club.state()).details.start + timedelta(weeks=1), club.organiser.chat.last

    club.id = [*dates][1]
    await skip_to(stage, start - timedelta(days=1), -6 * 60)
    assert "digest" in club.chat.last.text
    await skip_to(stage, start, -119)
    assert find(club.chat.last, "Sign up") and club.organiser.chat.last is told
    await skip_to(stage, start, -1)
    ann, bob = map(stage.telegram.user, ("Ann", "Bob"))
    for user in (ann, bob):
        await club.say("/lobby", user)
        await club.tap("Join: Evening", user=user)
    await stage.wait(61)
    await win(stage, ann, bob)
    await skip_to(stage, start, 21)
    await stage.wait(70)
    assert "🥇 Ann" in texts(club.chat) and "1. Ann — 1" in (await club.say("/season", bob)).text
    assert {*(await formats(stage)).values()} == {"arena sprint"}

    await skip_to(stage, start + timedelta(days=6), -6 * 60)
    digest = next(each for each in club.chat.messages[::-1] if "digest" in each.text).text
    assert "The past week\n🏁 Evening\n🥇 Ann" in digest and "Sprint: 🥇 Ann (1)" in digest
    assert "The coming week\n🗓 Tue 16.03 19:00 · Evening" in digest
    assert "digest" not in texts(ann)


async def test_a_date_with_one_player_closes_quietly_and_the_next_stays(stage, club):
    await club.create("Online", title="Evening", when=WEEKLY)
    [ann] = await club.sign_up("Ann")
    start = (await club.state()).details.start
    await skip_to(stage, start, -3)
    await club.tap("I am here", user=ann)
    heard = len(club.chat.messages), len(club.organiser.chat.messages)
    await stage.wait(190)
    assert heard == (len(club.chat.messages), len(club.organiser.chat.messages))
    assert "did not take place" in ann.chat.last.text
    assert "did not take place" in club.chat.last.text
    assert {*(await formats(stage)).values()} == {"knockout long"}


async def test_a_change_goes_to_later_dates_unless_it_is_kept_to_one(stage, club):
    await club.create("Online", title="Evening", when=WEEKLY)
    ids = [*await formats(stage)]

    async def change(number, *taps):
        club.id = ids[number]
        await club.panel()
        await club.tap("Format", *taps)
        return [*(await formats(stage)).values()][:5]

    knockout, arena, robin = "knockout long", "arena long", "round-robin long"
    assert (
        await change(2, "This date only", "Round robin")
        == [knockout] * 2 + [robin] + [knockout] * 2
    )
    assert await change(1, "Arena") == [knockout, arena, robin, arena, arena]
    assert await change(4, "No system", "Confirm") == [knockout, arena, robin, arena, False]
    assert await change(0, "This date only") == [knockout, False, robin, False, False]
    assert await change(0, "Every week") == [knockout, knockout, robin, knockout, knockout]
    assert await change(0, "Over the board") == ["losses long", False, robin, False, False]


async def test_another_game_for_the_series_changes_its_format(stage, club):
    await club.create(*ARENA, title="Evening", when=WEEKLY)

    async def change(tx):
        organiser = Caller(tx, await tx.load(Player, club.organiser.id), tx.now)
        await organising.change(organiser, club.id, {"game": Variant.SHORT}, series=True)

    await stage.app.store.transact(change)
    await stage.settle()
    assert {*(await formats(stage)).values()} == {"arena short"}


async def test_a_player_gets_the_digest_once_a_week_until_they_stop_it(stage, club):
    await club.create("Over the board", title="Cup", when="10.03.2027 19:00")
    ann = stage.telegram.user("Ann")
    await club.say("/reminders", ann)
    assert "Stop the weekly digest" in str(labels(await club.tap("weekly digest", user=ann)))
    monday = stage.time.now() + timedelta(weeks=1)
    for minutes in (1, 60):
        await skip_to(stage, monday, minutes)
    assert texts(ann).count("The club's digest") == 1 and "Wed 10.03 19:00 · Cup" in texts(ann)
    await skip_to(stage, monday + timedelta(weeks=1), 1)
    assert texts(ann).count("The club's digest") == 1, "a week with nothing to tell"
    await club.tap("Stop the weekly digest", user=ann)
    await club.create("Over the board", title="Next", when="24.03.2027 19:00")
    await skip_to(stage, monday + timedelta(weeks=2), 1)
    assert texts(ann).count("The club's digest") == 1
