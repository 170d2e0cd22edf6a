"""One match on two kinds of screen, through dropped sockets and dead workers."""

import asyncio
from datetime import timedelta

import pytest

from bot.app import App
from tests.bot.ops.test_restoring import go_back, saved
from tests.pages import free_port, page_of
from tests.stage import board, find, link_in, opens, plays, texts


def on_turn(match):
    return match["actor"] == match["seat"]


async def test_the_chat_board_rests_and_catches_up_when_the_player_leaves(stage, pages):
    mover, waiter = await stage.begin("/long 1")
    tab, edits = await pages.join(mover), board(mover).edits
    await tab.move()
    await stage.settle()
    assert board(mover).edits == edits and "👉" in board(waiter).text
    await tab.ws.close()
    await stage.until(lambda: stage.app.loops[1].due or board(mover).edits > edits)
    await stage.settle()
    assert "👉" not in board(mover).text


async def test_the_chat_board_catches_up_when_the_game_ends(stage, pages):
    mover, _ = await stage.begin("/long 1")
    tab = await pages.join(mover)
    await tab.send("say", value="resign_match")
    await stage.settle()
    assert "🏆" in board(mover).text


async def test_half_a_move_goes_from_the_page_to_the_chat_and_to_a_new_page(stage, pages):
    mover, _ = await stage.begin("/long 1")
    tab = await pages.join(mover)
    half = tab.some_play()[:1]
    await tab.send("draft", steps=half)
    await tab.send("away")
    await stage.settle()
    assert find(board(mover), "Undo") and (await pages.join(mover)).last["moves"]["draft"] == half


async def test_two_tabs_make_one_move(stage, pages):
    mover, _ = await stage.begin("/long 1")
    tabs = [await pages.join(mover), await pages.join(mover)]
    asked = {"steps": tabs[0].some_play(), "decision": tabs[0].match["decision"]}
    answers = await asyncio.gather(*(tab.send("move", **asked) for tab in tabs))
    assert sorted(answer["refused"] for answer in answers) == [False, True]
    for tab in tabs:
        await tab.sees(lambda match: not on_turn(match))


async def test_two_players_may_be_on_different_workers(stage, pages):
    mover, waiter = await stage.begin("/long 1")
    address = f"127.0.0.1:{free_port()}"
    other = App(stage.app.settings.model_copy(update={"listen": address}), stage.redis, stage.clock)
    running = asyncio.create_task(other.run())
    await stage.until(other.started.is_set)
    far = await pages.join(waiter, origin=f"http://{address}")
    await (await pages.join(mover)).move()
    await far.sees(on_turn)
    await far.ws.close()
    running.cancel()
    await asyncio.wait([running])


async def test_the_clock_starts_when_the_page_has_shown_the_turn_or_after_two_seconds(stage, pages):
    mover, waiter = [await pages.join(user) for user in await stage.begin()]
    await mover.move()
    await waiter.sees(on_turn)
    assert not waiter.match["clock"]["running"]
    await waiter.send("shown", decision=waiter.match["version"])
    await waiter.sees(lambda match: match["clock"]["running"])
    if waiter.match["roll"] is None:
        await waiter.send("say", value="roll")
    else:
        await waiter.move()
    await mover.sees(lambda match: not match["clock"]["running"])
    await pages.wait(3)
    await mover.sees(lambda match: match["clock"]["running"])


async def test_trouble_with_telegram_gives_no_time_to_a_player_on_a_page(stage, pages):
    mover, _ = await stage.begin("/sprint 1")
    await pages.wait(1)
    tab = await pages.join(mover)
    limit = (tab.match["clock"]["banks"][tab.match["seat"]] + tab.match["clock"]["delay"]) // 1000
    stage.telegram.fail("getUpdates", 502, times=999)
    await pages.wait(limit - 1, failing=True)
    assert tab.match["clock"]
    await pages.wait(4, failing=True)
    await tab.sees(lambda match: "time" in match["status"])


@pytest.mark.parametrize("seconds", [45, 3 * 3600])
async def test_a_move_on_a_page_is_in_time_before_the_poller_notices_a_step(stage, pages, seconds):
    mover, _ = await stage.begin("/sprint 1")
    await pages.wait(1)
    tab = await pages.join(mover)
    stage.clock.error += timedelta(seconds=seconds)
    await tab.move()
    assert tab.match["actor"] is not None and not on_turn(tab.match)


async def test_when_a_worker_dies_the_chat_takes_over(stage, pages, monkeypatch):
    mover, waiter = await stage.begin("/long 1")
    await pages.join(waiter)
    with monkeypatch.context() as killed:
        killed.setattr("bot.web.match_actions.leave_page", lambda *_: asyncio.sleep(0))
        await stage.stop()
    stage.time.advance(6)
    await stage.start()
    while plays(mover):
        await stage.play_on(mover)
    await stage.wait(3)
    assert "👉" in board(waiter).text


@pytest.mark.parametrize(
    ("command", "mine", "theirs", "dice", "steps", "source", "reason"),
    [
        ("/long 1", "24x14 20", "24x15", (2, 1), [[24, 2]], 24, "head"),
        ("/short 1", "bar 13x7 6x7", "6x15", (2, 1), [], 13, "from the bar"),
        ("/short 1", "13x2 8x2 1x11", "6x15", (2, 1), [], 1, "all of yours are home"),
    ],
)
async def test_a_refused_step_says_why(
    stage, pages, command, mine, theirs, dice, steps, source, reason
):
    mover, _ = await stage.begin(command)
    await stage.arrange(mover, mine, theirs, *dice)
    tab = await pages.join(mover)
    await tab.send("why", steps=steps, source=source)
    assert reason in tab.last["why"]["text"]


async def test_a_phrase_reaches_the_chat_until_it_is_muted(stage, pages):
    mover, waiter = await stage.begin("/long 1")
    tab = await pages.join(mover)
    await tab.send("phrase", value="luck")
    assert (await tab.send("phrase", value="luck"))["refused"]
    await stage.settle()
    await stage.tap(waiter, "Mute")
    await pages.wait(6)
    assert not (await tab.send("phrase", value="game"))["refused"]
    await stage.settle()
    assert "Good game" not in texts(waiter)


async def test_a_rematch_leads_both_pages_to_the_new_table(stage, pages):
    tabs = [await pages.join(user) for user in await stage.begin()]
    await tabs[0].send("say", value="resign_match")
    for tab in tabs:
        await tab.send("rematch")
    for tab in tabs:
        await tab.sees(lambda match: match["next"])
    assert tabs[0].match["next"] == tabs[1].match["next"]


async def test_the_menu_button_starts_a_match_with_a_friend(stage, pages):
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    await stage.say(ann, "/start")
    assert [call for call in stage.telegram.calls if call.method == "setChatMenuButton"]
    app = await pages.visit("/app/friend", user=ann)
    await app.press("Make a link")
    assert str(app.url) in ann.chat.last.text
    await opens(stage, bob, link_in(ann.chat.last))
    await app.open("/app/")
    assert page_of(ann) == app.link("Bob") and (await stage.table(ann)).rated


async def test_the_cube_is_offered_on_one_page_and_taken_on_the_other(stage, pages):
    mover, waiter = await stage.begin("/short 5")
    taker, doubler = await pages.join(mover), await pages.join(waiter)
    await taker.move()
    await doubler.sees(on_turn)
    await doubler.send("say", value="double")
    await taker.sees(lambda match: match["cube"]["offered"])
    assert [key["value"] for key in taker.match["buttons"]] == ["pass", "take"]
    await taker.send("say", value="take")
    owned = {"value": 2, "owner": taker.match["seat"], "offered": False}
    await doubler.sees(lambda match: match["cube"] == owned)


async def test_a_hint_is_given_against_the_computer_and_never_against_a_person(stage, pages):
    mover, _ = await stage.begin("/long 1")
    assert (await (await pages.join(mover)).send("hint"))["refused"]
    screen = await stage.say(ann := stage.telegram.user("Ann"), "/start")
    for label in ("Computer", "Long"):
        await stage.tap(ann, label, screen)
    await stage.tap(ann, "Ready")
    tab = await pages.join(ann)
    assert not (await tab.send("hint"))["refused"]
    await tab.sees(lambda match: "💡" in match["hint"])


async def test_the_page_tells_of_fresh_dice_for_the_first_rolls_after_a_restore(stage, pages):
    players = await stage.begin("/long 1")
    await go_back(stage, await saved(stage))
    tab = await pages.open(page_of(players[0]))
    await tab.sees(lambda match: "new seed" in match["note"])
    for _ in range(8):
        await stage.play_on(*players)
    await tab.sees(lambda match: "new seed" not in match["note"])
