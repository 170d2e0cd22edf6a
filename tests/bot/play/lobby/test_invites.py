from urllib.parse import parse_qs, urlsplit

import pytest

from tests.stage import board, find, link_in, opens, texts

DAY = 24 * 3600


@pytest.fixture
def host(stage):
    return stage.telegram.user("Host")


@pytest.fixture
def guest(stage):
    return stage.telegram.user("Guest")


@pytest.fixture
async def card(stage, host):
    return await stage.say(host, "/sprint")


def seated(user):
    return any(message.photo for message in user.chat.messages)


async def test_an_invite_has_its_own_link_a_share_button_and_cancel(stage, host, card):
    assert link_in(card).startswith("https://t.me/nardy_bot?start=")
    assert parse_qs(urlsplit(find(card, "Share").url).query)["url"] == [link_in(card)]
    assert find(card, "Cancel")
    assert link_in(await stage.say(host, "/sprint")) != link_in(card)


async def test_the_length_is_three_points_unless_another_is_typed(stage, host):
    lengths = {"": 3, "1": 1, "25": 25, "  7 ": 7, "to 5": 5, "до 5 очков": 5, "9 points": 9}
    for typed, length in lengths.items():
        card = await stage.say(host, f"/sprint {typed}")
        assert (f"to {length} points" if length > 1 else "one game") in card.text
        assert f"{length // 2}:{length % 2 * 30:02}" in card.text


async def test_a_wrong_length_is_explained(stage, host):
    for typed in ("0", "26", "-3", "2.5", "three", "3 5", "²", "<b>", "9" * 4000):
        answer = await stage.say(host, f"/sprint {typed}")
        assert "1 to 25" in answer.text, typed
        assert not find(answer, "Share")


async def test_opening_the_link_seats_both_and_retires_the_card(stage, host, guest, card):
    await opens(stage, guest, link_in(card))
    assert all(find(board(player), "Ready") for player in (host, guest))
    assert "Guest" in card.text
    assert not find(card, "Cancel")


async def test_ones_own_link_stays_good_for_a_friend(stage, host, guest, card):
    assert "your own" in (await opens(stage, host, link_in(card))).text
    assert (await opens(stage, guest, link_in(card))).photo


async def test_cancel_under_ones_own_link_shows_its_effect_there_too(stage, host, card):
    copy = await opens(stage, host, link_in(card))
    await stage.tap(host, "Cancel", copy)
    assert "cancelled" in card.text
    assert "cancelled" in copy.text


async def test_a_used_link_turns_others_away_and_brings_its_guest_the_board(stage, guest, card):
    link = link_in(card)
    await opens(stage, guest, link)
    assert "already accepted" in (await opens(stage, stage.telegram.user("Third"), link)).text
    assert find(await opens(stage, guest, link), "Ready")


async def test_a_cancelled_link_says_so(stage, host, guest, card):
    link = link_in(card)
    await stage.tap(host, "Cancel")
    assert "cancelled" in (await opens(stage, guest, link)).text


async def test_only_the_host_can_cancel(stage, guest, card):
    press = guest.press(await stage.say(guest, "/start"), find(card, "Cancel"))
    await stage.settle()
    assert press.text
    assert (await opens(stage, guest, link_in(card))).photo


async def test_a_link_expires_after_a_day(stage, guest, card):
    link = link_in(card)
    await stage.wait(DAY - 60)
    assert find(card, "Share")
    await stage.wait(61)
    assert "expired" in card.text
    assert "expired" in (await opens(stage, guest, link)).text


async def test_a_mangled_link_is_explained(stage, guest, card):
    assert "new one" in (await opens(stage, guest, link_in(card)[:-1])).text


async def test_of_two_people_opening_a_link_at_once_one_is_seated(stage, host, guest, card):
    rivals = guest, stage.telegram.user("Third")
    for rival in rivals:
        rival.open_link(link_in(card))
    await stage.settle()
    late, early = sorted(rivals, key=seated)
    assert early.first_name in board(host).text
    assert "already accepted" in texts(late)
    assert not seated(late)


async def test_two_invites_opened_at_once_seat_their_host_once(stage, host, guest, card):
    third, other = stage.telegram.user("Third"), await stage.say(host, "/sprint")
    guest.open_link(link_in(card))
    third.open_link(link_in(other))
    await stage.settle()
    assert seated(guest) != seated(third)


async def test_the_link_of_a_busy_host_works_once_the_host_is_free(stage, host, guest, card):
    await stage.seat(host=host, guest=stage.telegram.user("Third"))
    assert "another match" in (await opens(stage, guest, link_in(card))).text
    await stage.tap(host, "Cancel", board(host))
    await stage.tap(guest, "Try again")
    assert find(board(guest), "Ready")


async def test_a_player_in_a_match_can_neither_accept_nor_invite(stage, guest, card):
    await stage.seat(host=stage.telegram.user("Third"), guest=guest)
    assert "already in" in (await opens(stage, guest, link_in(card))).text
    assert "already in" in (await stage.say(guest, "/sprint")).text
    assert find(card, "Share")


async def test_nobody_is_seated_with_a_host_who_has_blocked_the_bot(stage, host, guest, card):
    host.block()
    await stage.settle()
    assert "cannot be reached" in (await opens(stage, guest, link_in(card))).text


async def test_a_doubled_press_makes_one_invite(stage, host, guest):
    menu = await stage.say(host, "/start")
    await stage.tap(host, "Invite a friend")
    sprint = find(menu, "Sprint")
    host.press(menu, sprint)
    await stage.settle()
    link = link_in(menu)
    host.press(menu, sprint)
    await stage.settle()
    assert link_in(menu) == link
    await stage.tap(host, "Cancel")
    host.press(menu, sprint)
    await stage.settle()
    assert (await opens(stage, guest, link_in(menu))).photo
