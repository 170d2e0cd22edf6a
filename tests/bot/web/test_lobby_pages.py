"""The lobby and an arena on the site, beside players in the chat."""

from tests.bot.play.lobby.test_lobby import lobby, seek
from tests.bot.web.steps import add_event, begin
from tests.stage import board, find, texts


async def seeker(pages, game="Long", **options):
    guest = await pages.visit("/app/lobby", **options)
    await guest.press(game)
    return guest


async def test_a_guests_search_is_taken_in_the_chat_and_calls_them_from_the_computer(stage, pages):
    gia, ann = await pages.visit("/app/lobby"), stage.telegram.user("Ann")
    for form in [gia.form("Long")] * 2:
        await gia.press(form)
    assert gia.text.count("until 12:10. Long nardy, one game · with a clock · unrated") == 1
    assert "1 waiting" in (await pages.visit("/app/")).text
    await gia.press("meanwhile")
    tab = await gia.board()
    await lobby(stage, ann, "Long, 1 game")
    assert "Unrated" in board(ann).text
    await stage.until(lambda: tab.last.get("person", {}).get("notice"))
    notice = tab.last["person"]["notice"]
    assert notice["opens"] and "Ann is at the board" in notice["text"]


async def test_a_search_that_runs_out_is_told_and_a_table_waits_three_minutes(stage, pages):
    ann, gia = stage.telegram.user("Ann"), await seeker(pages, "Sprint")
    await seek(stage, ann)
    await stage.tap(ann, "computer meanwhile")
    await stage.wait(601)
    assert "Nobody came" in await gia.open("/app/") and find(ann.chat.last, "Search again")
    await seeker(pages)
    await stage.tap(ann, "Search again")
    await stage.tap(ann, "Ready")
    await stage.wait(190)
    assert "not started in time" in board(ann).text and find(board(ann), "Find an opponent")


async def test_the_mini_app_needs_no_chat_to_search_or_be_asked(stage, pages):
    ann, bob = map(stage.telegram.user, ("Ann", "Bob"))
    app = await seeker(pages, user=ann)
    await app.press("Show me as free")
    assert "Ann — Long" in (await lobby(stage, bob)).text
    await lobby(stage, bob, "Ask Ann", "Short")
    assert "Bob challenges you" in await app.open()
    await app.press("accept")
    assert "Short nardy" in board(bob).text


async def test_a_stranger_takes_a_search_by_one_tap_and_others_can_watch(stage, pages):
    ann, bob = map(stage.telegram.user, ("Ann", "Bob"))
    await seek(stage, ann)
    gia, late = await pages.visit("/app/lobby"), await pages.visit("/app/lobby")
    form = gia.form("take")
    for _ in range(2):
        await gia.press(form)
        assert gia.url.path.startswith("/app/m/") and find(board(ann), "Ready")
    assert "not free any more" in await late.press("take") and late.cookie is None
    assert (
        late.link("Ann — Guest") == str(gia.url) and "Ann — Guest" in (await lobby(stage, bob)).text
    )
    await stage.tap(ann, "Hide me", await stage.say(ann, "/privacy"))
    assert "Being played" not in await late.open() + (await lobby(stage, bob)).text


async def test_a_game_agreed_by_a_link_is_not_listed(stage, pages):
    await stage.begin("/sprint")
    assert "Being played" not in (await pages.visit("/app/lobby")).text


async def test_guests_ask_decline_mute_and_accept_each_other(stage, pages):
    gia, other = await pages.visit("/app/lobby"), await pages.visit("/app/lobby")
    await gia.press("Show me as free")

    async def ask():
        await other.open("/app/lobby")
        await other.follow("Ask for a game")
        assert "Challenge sent" in await other.press("Sprint")
        assert "challenges you" in await gia.open("/app/") + await gia.open("/app/lobby")

    await ask()
    await gia.press("mute")
    assert "declines your challenge" in await other.open() and "Ask for a game" not in other.text
    await gia.follow("Tell me")
    await gia.press("unmute", muted=gia.text.split("—")[-1].split("Allow")[0].strip())
    await stage.wait(601)
    await ask()
    await gia.press("accept")
    await other.open()
    await other.follow("Back to the board")
    assert other.url == gia.url


async def test_a_guest_is_alerted_and_a_group_is_spared_a_guests_own_name(stage, pages, club):
    await stage.say(club.organiser, "/lobby@nardy_bot", club.chat)
    told = await pages.visit("/app/lobby/alerts")
    assert "must end later" in await told.press("Save", game="long", **{"from": 20, "to": 9})
    await told.press("Save", **{"from": 9, "to": 20})
    rude = await pages.visit("/app/search")
    await rude.press("Start a search", name="Rude words")
    await stage.wait(16)
    assert "A guest of the site is looking for a game" in await told.open("/app/")
    assert "A guest of the site" in club.chat.last.text and "Rude" not in texts(club.chat)
    await rude.press("cancel")
    assert "is looking" not in await told.open()


async def test_a_weekly_arena_is_set_up_joined_and_played_with_no_telegram(stage, pages, organiser):
    event = await add_event(organiser, "Evening", "2027-03-01", "12:05", weekly="on")
    await organiser.press("format", game="sprint", system="arena", minutes=30)
    assert "Every later date" in organiser.text and "The desk" not in organiser.text
    stage.cut_off()
    stage.time.advance(301)
    stage.app.store.signals["timers"].set()
    await stage.until(lambda: not stage.telegram.polling)
    await stage.rest()
    guests = [await pages.visit(address) for address in (event, "/app/lobby")]
    for guest, name in zip(guests, ("Gia", "Hal"), strict=True):
        await guest.press("come", name=name)
    for guest in guests:
        await guest.open()
        assert guest.url.path.startswith("/app/m/")
    loser, winner = await begin(*guests)
    await loser.send("say", value="resign_match")
    await winner.sees(lambda match: match["replay"])
    assert "Points: 0. Your place: 2 of 2" in await guests[0].open(
        winner.match["tournament"]
    ) + await guests[1].open(winner.match["tournament"])
    assert "You are taking a pause" in await guests[0].press("pause")
    await organiser.open()
    await organiser.press("end")
    assert "🥇" in await guests[0].open() and "Play on" not in guests[0].text


async def test_the_lobby_follows_by_itself_and_takes_a_seeker_to_the_board(stage, pages, phone):
    ann = stage.telegram.user("Ann")
    page = await phone(f"{pages.origin}/app/lobby")
    await page.get_by_text("Nobody just now").wait_for()
    card = await seek(stage, ann, "Short")
    await page.get_by_role("button", name="Ann").wait_for()
    await stage.tap(ann, "Cancel", card)
    await page.get_by_text("Nobody just now").wait_for()
    await page.get_by_role("button", name="Sprint").click()
    await page.get_by_text("Play the computer meanwhile").wait_for()
    await stage.until(lambda: stage.app.changes._watchers.keys() - {"lobby"})
    await lobby(stage, ann, "Sprint, 1 game")
    await page.wait_for_url("**/app/m/*")
