"""Starts, ends and offers of which somebody must hear."""

from tests.stage import board, find, labels, texts

HOUR = 3600


async def group_lobby(stage, command):
    people = [*map(stage.telegram.user, ("Host", "Guest", "Admin", "Fan"))]
    group = stage.telegram.group("Club", people, admins=[people[2]])
    await stage.tap(people[1], "Accept", await stage.say(people[0], command, group))
    return group, people


async def test_whoever_pressed_ready_minutes_ago_hears_the_start(stage):
    host, guest = await stage.seat()
    old, guests = board(host), board(guest)
    await stage.tap(host, "Ready")
    await stage.wait(180)
    await stage.tap(guest, "Ready")
    assert old.deleted and "Game 1" in host.chat.last.text and not host.chat.last.silent
    assert board(guest) is guests


async def test_in_a_group_that_player_is_mentioned(stage):
    group, (host, guest, *_) = await group_lobby(stage, "/sprint@nardy_bot")
    await stage.tap(host, "Ready", board(group))
    await stage.wait(180)
    await stage.tap(guest, "Ready", board(group))
    assert "Host · Guest is ready" in group.last.text and not group.last.silent


async def test_a_loss_on_time_comes_as_a_new_message(stage):
    players = await stage.begin("/sprint 1")
    await stage.wait(60)
    for player in players:
        last = player.chat.last
        assert "ran out of time" in last.text and not (last.photo or last.silent)


async def test_a_timed_match_in_a_group_posts_its_result_and_anyone_sees_the_clock(stage):
    group, (host, guest, _, fan) = await group_lobby(stage, "/sprint@nardy_bot 1")
    for player in (host, guest):
        await stage.tap(player, "Ready", board(group))
    assert "Host: 0:30" in (await stage.tap(fan, "Clock", board(group))).text
    await stage.wait(60)
    assert "🏆" in group.last.text and not group.last.photo


async def test_a_relaxed_lobby_reminds_whoever_is_not_ready(stage):
    host, guest = await stage.seat("/long")
    await stage.tap(host, "Ready")
    await stage.wait(HOUR)
    first = guest.chat.last
    assert "have not begun" in first.text and not first.silent and host.chat.last.photo
    await stage.wait(48 * HOUR)
    assert first.deleted and "have not begun" in guest.chat.last.text
    await stage.tap(guest, "Ready", board(guest))
    assert "have not begun" not in texts(guest)


async def test_an_idle_lobby_gives_the_groups_board_to_a_new_match(stage):
    group, (host, guest, admin, fan) = await group_lobby(stage, "/long@nardy_bot")
    await stage.wait(HOUR)
    assert "Host" in group.last.text and "Guest" in group.last.text
    await stage.tap(fan, "Accept", await stage.say(admin, "/long@nardy_bot", group))
    assert [("Fan" in each.text) for each in group.messages if each.photo] == [True]
    link = next(key.url for each in group.messages for key in each.buttons if key.url)
    for player in (host, guest):
        player.open_link(link)
        await stage.settle()
        await stage.tap(player, "Ready")
    assert "Game 1" in board(host).text


async def test_an_admin_can_call_off_a_lobby_and_a_member_cannot(stage):
    group, (*_, admin, fan) = await group_lobby(stage, "/long@nardy_bot")
    assert "admin" in (await stage.tap(fan, "Cancel", board(group))).text
    await stage.tap(admin, "Cancel", board(group))
    assert "called off" in board(group).text


async def test_an_expired_rematch_offer_goes_and_is_never_taken_for_a_new_one(stage):
    host, guest = await stage.begin()
    await stage.resign(host)
    await stage.tap(host, "Rematch")
    offer = guest.chat.last
    accept = find(offer, "Rematch")
    await stage.wait(601)
    assert offer.deleted and "offers" not in texts(guest) and "expired" in board(host).text
    press = guest.press(board(guest), accept)
    await stage.settle()
    assert "expired" in press.text and "offers" not in texts(host)


async def test_a_rematch_with_someone_who_has_erased_their_data_says_so(stage):
    host, guest = await stage.begin()
    await stage.resign(host)
    await stage.tap(host, "Rematch")
    accept = find(board(guest), "Rematch")
    await stage.tap(host, "Confirm", await stage.say(host, "/forget"))
    assert "offers" not in texts(guest) and not find(board(guest), "Rematch")
    press = guest.press(board(guest), accept)
    await stage.settle()
    assert "has left the bot" in press.text


async def test_a_third_exit_after_the_first_roll_is_a_rated_loss(stage):
    leaver, other = stage.telegram.user("Leaver"), stage.telegram.user("Other")
    rated = []
    for pause in (0, 0, 0, 31 * 24 * HOUR):
        await stage.wait(pause)
        await stage.begin("/sprint 1", leaver, other)
        await stage.resign(leaver)
        rated.append("Rating:" in board(other).text)
    assert rated == [False, False, True, False]
    assert "Wins: 1 of 1" in (await stage.say(other, "/me")).text
    rows = labels(await stage.say(other, "/history"))[:4]
    assert [row[0] for row in rows] == ["➖", "✅", "➖", "➖"] and "resigned" in rows[1]
