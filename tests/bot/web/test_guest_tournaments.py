"""Guests in tournaments, and a club that lives on the site while Telegram is away."""

from bot.links import PageKind
from tests.bot.web.steps import add_event, begin, join_telegram, sign_up
from tests.stage import texts

HOUR = 3600


async def at_their_tables(guests, event):
    """Those of the guests who have a match open, each with its board, in pairs."""
    tables = {}
    for guest in guests:
        if "Show the board" in await guest.open(event):
            await guest.follow("Show the board")
            tables.setdefault(guest.url, []).append(guest)
    return [*tables.values()]


async def test_guests_play_a_whole_tournament_with_telegram_out_of_reach(stage, pages, organiser):
    await stage.stop()
    await stage.start_without_telegram()
    event = await add_event(organiser, day="2027-03-01", time="12:16", game="sprint")
    await organiser.press("format", length="1")
    *guests, absent = [
        await sign_up(pages, event, name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")
    ]
    await pages.wait(62, failing=True)
    for guest in guests:
        assert "Only those who check in" in await guest.open("/app/")
        await guest.follow("Only those")
        assert "You are checked in" in await guest.press("I am here")
    stage.time.advance(15 * 60)
    for tables in (2, 1):
        await pages.wait(33, failing=True)
        pairs = await at_their_tables(guests, event)
        assert len(pairs) == tables
        for pair in pairs:
            mover, _ = await begin(*pair)
            await mover.send("say", value="resign_match")
    await stage.rest()
    assert "The tournament is over" in await guests[0].open("/app/schedule")
    places = [(await guest.open(event)).partition("Your place: ")[2][0] for guest in guests]
    assert sorted(places) == ["1", "2", "3", "3"] and "not in the draw" in await absent.open(event)


async def test_a_guest_who_does_not_come_forfeits_although_telegram_is_away(
    stage, pages, organiser
):
    event = await add_event(organiser)
    await organiser.press("format", game="sprint")
    guests = [await sign_up(pages, event, name) for name in ("Ann", "Bob")]
    stage.cut_off()
    await pages.wait(8, failing=True)
    await organiser.press("check_in")
    for guest in guests:
        await guest.open()
        await guest.press("I am here")
    await organiser.press("start")
    await pages.wait(1, failing=True)
    [[came, absent]] = await at_their_tables(guests, event)
    assert "Your tournament match against Ann" in await absent.open("/app/schedule")
    await (await came.board()).send("say", value="ready")
    await pages.wait(3, failing=True)
    stage.time.advance(180)
    await pages.wait(3, failing=True)
    assert "Your place: 1 of 2" in await came.open(event)


async def test_a_guest_meets_a_chat_player_and_keeps_the_entry_on_joining(stage, club, pages):
    await club.create("Online", "Sprint", "Match to", "1")
    guest = await sign_up(pages, event := f"/app/e/{club.id}", "Gia")
    [ann] = await club.sign_up("Ann")
    await club.panel()
    await club.tap("Open check-in")
    await club.tap("I am here", user=ann)
    await guest.open()
    await guest.press("I am here")
    await club.tap("Start now", "Confirm")
    assert "Unrated" in texts(ann)
    assert "playing each other" in (await join_telegram(stage, guest, ann)).text
    await join_telegram(stage, guest, bob := stage.telegram.user("Bob"))
    await club.ready(ann, bob)
    await stage.resign(ann)
    assert "Your place: 1 of 2" in texts(bob) and "Your place: 1 of 2" in await guest.open(event)
    assert (await club.records())["Bob"] == (1, 1, 0)


async def test_someone_entered_under_both_accounts_is_entered_once(stage, club, pages):
    await club.create("Online")
    guest = await sign_up(pages, f"/app/e/{club.id}", "Gia")
    [ann, _] = await club.sign_up("Ann", "Bob")
    await join_telegram(stage, guest, ann)
    assert len((await club.state()).entrants) == 2
    assert "Signed up: 2" in await guest.open(f"/app/e/{club.id}")


async def test_a_guest_reports_and_confirms_a_result_over_the_board(stage, club, pages):
    await club.create("Over")
    gia, lev = [await sign_up(pages, f"/app/e/{club.id}", name) for name in ("Gia", "Lev")]
    await club.publish()
    assert "Your opponent: Lev" in await gia.open()
    await gia.press("Report the result", outcome="1:3")
    assert "Gia reports: Gia 7:3 Lev" in await lev.open()
    await lev.press("That is right")
    assert (await club.records())["Gia"][1:] == (1, 0)


async def test_after_a_week_without_telegram_the_chat_is_told_nothing_stale(
    stage, club, pages, organiser
):
    await club.create("Online", "Sprint", "Match to", "1", when="01.03.2027 16:00")
    later = await add_event(organiser, "Final", day="2027-03-20")
    [ann] = await club.sign_up("Ann")
    await stage.say(ann, "/schedule")
    for label in ("Final", "Sign up"):
        await stage.tap(ann, label)
    guests = [await sign_up(pages, event := f"/app/e/{club.id}", name) for name in ("Gia", "Lev")]
    before = {user: len(user.chat.messages) for user in (ann, club.organiser)}
    await stage.stop()
    await stage.start_without_telegram()
    for day in ("2027-03-21", "2027-03-22"):
        await organiser.open(later.replace("/app/", "/app/organiser/") + "/edit")
        await organiser.press("Save", day=day)
    await guests[0].open("/app/contact")
    await guests[0].press("Send", text="Where is it?")
    await organiser.open("/app/organiser")
    await organiser.press("answer", text="Online")
    stage.time.advance(4 * HOUR - 600)
    await pages.wait(2, failing=True)
    for guest in guests:
        await guest.open(event)
        await guest.press("I am here")
    stage.time.advance(600)
    await pages.wait(3, failing=True)
    [pair] = await at_their_tables(guests, event)
    await (await begin(*pair))[0].send("say", value="resign_match")
    stage.time.advance(7 * 24 * HOUR)
    await pages.wait(2, failing=True)
    await pages.reach_telegram()
    new = {user: [m.text for m in user.chat.messages[n:]] for user, n in before.items()}
    assert len(new[ann]) == 1 and "22 March" in new[ann][0].partition("It was to be")[0]
    told = "\n".join(new[club.organiser]) + texts(club.chat)
    assert "is over" in told and "Where is it?" not in told and "Round 1\n" not in told


async def test_strangers_see_a_guests_name_shortened(club, pages):
    await club.create("Over")
    await sign_up(pages, f"/app/e/{club.id}", "Пётр Смирнов")
    url = pages.stage.app.store.links.url(PageKind.TOURNAMENT, club.id)
    sent = (await (await pages.open(url)).receives("tournament"))["html"]
    for seen in (sent, (await pages.visit(url)).source):
        assert "Пётр С." in seen and "Смирнов" not in seen


async def test_telegrams_return_does_not_pause_a_tournament_of_guests(stage, pages, organiser):
    event = await add_event(organiser)
    await organiser.press("format")
    guests = [await sign_up(pages, event, name) for name in ("Ann", "Bob")]
    stage.cut_off()
    await organiser.press("check_in", settle=False)
    stage.time.advance(HOUR)
    await pages.wait(2, failing=True)
    await pages.reach_telegram()
    await stage.wait(30)
    assert "I am here" in await guests[0].open() and "paused" not in guests[0].text


async def test_erased_guests_leave_a_line_in_the_roster_only_if_they_were_drawn(club, pages):
    async def erase(guest):
        await guest.open("/app/me")
        await guest.press("erase")

    await club.create("Over")
    for name in ("Loop A", "Loop B", "Loop C"):
        await erase(await sign_up(pages, f"/app/e/{club.id}", name))
    gia, _ = [await sign_up(pages, f"/app/e/{club.id}", name) for name in ("Gia", "Lev")]
    await club.publish()
    await erase(gia)
    await club.create("Over", title="Next", when="02.03.2027 13:00")
    await sign_up(pages, f"/app/e/{club.id}", "New")
    assert [each.name for each in (await club.context()).roster.people.values()] == [
        "",
        "Lev",
        "New",
    ]
