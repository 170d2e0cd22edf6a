"""/play, inline cards, direct challenges, the search for an opponent, and the limits."""

import pytest

from tests.stage import board, find, labels, link_in, opens, texts


@pytest.fixture
def host(stage):
    return stage.telegram.user("Host")


@pytest.fixture
def guest(stage):
    return stage.telegram.user("Guest")


@pytest.fixture
async def acquainted(stage, host, guest):
    await stage.begin("/sprint", host, guest)
    await stage.resign(host)


async def plan(stage, user, *taps):
    screen = await stage.say(user, "/play")
    for label in taps:
        press = await stage.tap(user, label, screen)
    return screen, press


async def card_link(stage, user, typed="", index=0):
    query = user.inline_query(typed)
    await stage.telegram.until(lambda: query.answered)
    assert query.answer["is_personal"] and query.answer["cache_time"] == 0
    chat = stage.telegram.group("Elsewhere", [user], with_bot=False)
    return query, user.send_inline_result(query, index, chat).buttons[0].url


async def test_play_sets_every_term_and_remembers_them(stage, host, guest):
    screen, _ = await plan(stage, host, "Short", "7", "With a clock", "No cube", "Invite")
    lobby = (await opens(stage, guest, link_in(screen))).text
    assert all(part in lobby for part in ("Short nardy to 7", "14:00 each", "No doubling cube"))
    chosen = [label for label in labels(await stage.say(host, "/play")) if "✓" in label]
    assert chosen == ["✓ Short", "✓ 7", "✓ With a clock", "✓ No cube", "✓ Rated"]


async def test_a_sprint_is_always_timed_and_any_length_can_be_typed(stage, host):
    screen = await stage.say(host, "/play 13")
    await stage.tap(host, "Sprint")
    assert "6:30 each" in screen.text and not find(screen, "No hurry")
    await stage.tap(host, "Long")
    assert find(screen, "✓ No hurry") and find(screen, "✓ 13")
    assert "1 to 25" in (await stage.say(host, "/play 99")).text


async def test_inline_mode_offers_three_cards_and_stores_nothing_for_them(stage, host, guest):
    await stage.say(host, "/start")
    query, link = await card_link(stage, host, "до 5", 1)
    assert [result["title"] for result in query.results] == [
        "Long nardy to 5 points", "Short nardy to 5 points", "Sprint to 5 points",
    ]  # fmt: skip
    assert not await stage.redis.keys("invite*")
    assert "your own" in (await opens(stage, host, link)).text
    await opens(stage, guest, link)
    assert all("Short nardy to 5" in board(player).text for player in (host, guest))
    assert "already accepted" in (await opens(stage, stage.telegram.user("Third"), link)).text


async def test_a_cards_sender_need_not_have_started_the_bot(stage, host, guest):
    _, link = await card_link(stage, host)
    assert "cannot write to Host" in (await opens(stage, guest, link)).text
    assert find(await opens(stage, host, link), "Ready")


async def test_a_card_cannot_be_altered_and_expires(stage, host, guest):
    _, link = await card_link(stage, host)
    at = link.index("q-") + 14
    forged = link[:at] + ("B" if link[at] == "A" else "A") + link[at + 1 :]
    assert "incomplete" in (await opens(stage, guest, forged)).text
    await stage.wait(86_401)
    assert "expired" in (await opens(stage, guest, link)).text


async def test_a_recent_opponent_accepts_a_challenge(stage, host, guest, acquainted):
    screen, _ = await plan(stage, host, "Recent", "Guest")
    assert "Waiting for Guest" in screen.text and "Host challenges you" in guest.chat.last.text
    assert "already has" in (await plan(stage, host, "Recent", "Guest"))[1].text
    await stage.tap(guest, "Accept")
    assert all("Long nardy" in board(player).text for player in (host, guest))


@pytest.mark.parametrize(
    ("who", "label", "end"), [(1, "Decline", "declined"), (0, "Cancel", "cancel")]
)
async def test_a_challenge_ends_on_both_cards(stage, host, guest, acquainted, who, label, end):
    cards = (await plan(stage, host, "Recent", "Guest"))[0], guest.chat.last
    await stage.tap((host, guest)[who], label, cards[who])
    assert all(end in card.text and not find(card, "Accept") for card in cards)


async def test_a_muted_player_cannot_get_through_until_unmuted(stage, host, guest, acquainted):
    await plan(stage, host, "Recent", "Guest")
    await stage.tap(guest, "Mute")
    heard = len(guest.chat.messages)
    assert "not taking" in (await plan(stage, host, "Recent", "Guest"))[1].text
    assert "not taking" in (await stage.tap(host, "Rematch")).text
    assert len(guest.chat.messages) == heard
    for player in (guest, host):
        assert "Looking" in (await plan(stage, player, "search"))[0].text
    await stage.say(guest, "/settings")
    for label in ("Muted", "Host"):
        await stage.tap(guest, label)
    await plan(stage, host, "Recent", "Guest")
    assert find(guest.chat.last, "Accept")


async def test_a_stranger_cannot_be_challenged(stage, host, guest):
    await stage.say(guest, "/start")
    host.press_data(await stage.say(host, "/play"), f"p:dare:long:3:relaxed:1:1:{guest.id}")
    await stage.settle()
    assert "challenges" not in texts(guest)


async def test_only_those_waiting_for_the_same_game_are_paired(stage, host, guest):
    waiting, _ = await plan(stage, host, "Short", "5", "search")
    assert "already waiting" in (await plan(stage, host, "search"))[1].text
    other, _ = await plan(stage, stage.telegram.user("Third"), "Long", "search")
    await plan(stage, guest, "Short", "7", "search")
    assert "found: Guest" in waiting.text and "Looking" in other.text
    assert all("Short nardy to 5" in board(player).text for player in (host, guest))


async def test_a_search_can_be_cancelled_and_expires(stage, host, guest):
    first, _ = await plan(stage, host, "Sprint", "search", "Cancel")
    second, _ = await plan(stage, guest, "Sprint", "search")
    assert "cancelled" in first.text and "10 min" in second.text
    await stage.wait(601)
    assert "Nobody came" in second.text and find(second, "Search again")


async def test_two_who_search_at_once_meet(stage, host, guest):
    screens = [await stage.say(player, "/play") for player in (host, guest)]
    for player, screen in zip((host, guest), screens, strict=True):
        player.press(screen, find(screen, "search"))
    await stage.settle()
    assert "Guest" in board(host).text and "Host" in board(guest).text


async def test_the_eleventh_open_invite_is_refused_until_one_is_cancelled(stage, host):
    for _ in range(10):
        assert link_in(await stage.say(host, "/long"))
    assert "limit of 10" in (await stage.say(host, "/long")).text
    listing = await stage.say(host, "/games")
    await stage.tap(host, "✖️", listing)
    assert link_in(await stage.say(host, "/long"))


async def test_the_twenty_first_match_is_refused(stage, host, guest):
    spare = link_in(await stage.say(host, "/long"))
    for _ in range(20):
        await stage.seat("/long", host, stage.telegram.user("Other"))
    assert "limit of 20" in (await stage.say(host, "/long")).text
    assert "another match" in (await opens(stage, guest, spare)).text


async def test_a_flood_is_cut_off_for_the_minute_but_never_costs_a_move(stage):
    mover, other = await stage.begin()
    presses = [mover.press(board(mover), find(board(mover), "⏱")) for _ in range(185)]
    await stage.idle()
    await stage.telegram.until(lambda: all(press.answered for press in presses))
    assert ["Too fast" in press.text for press in presses] == [False] * 180 + [True] * 5
    await stage.tap(mover, "→")
    assert "👉" in board(other).text


async def test_a_flood_of_messages_gets_one_warning(stage, host):
    for _ in range(70):
        host.send("/help")
    await stage.settle()
    assert texts(host).count("How to play") == 60 and texts(host).count("Too fast") == 1
    assert "How to play" in (await stage.say(host, "/help")).text


async def test_a_doubled_search_starts_one_match(stage, host, guest):
    await plan(stage, host, "search")
    screen = await stage.say(guest, "/play")
    for key in [find(screen, "search")] * 2:
        guest.press(screen, key)
    await stage.settle()
    assert "Looking" in (await plan(stage, stage.telegram.user("Third"), "search"))[0].text


async def test_a_stale_offer_of_a_rematch_is_put_to_its_author_again(
    stage, host, guest, acquainted
):
    await stage.tap(host, "Rematch")
    await stage.wait(3600)
    await stage.tap(guest, "Rematch")
    assert "Guest offers a rematch" in host.chat.last.text and not find(board(guest), "Ready")
