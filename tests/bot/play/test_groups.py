import pytest

from tests.stage import GO_ON, board, find, labels, texts

SPRINT = "/sprint@nardy_bot"


@pytest.fixture
def people(stage):
    return [stage.telegram.user(name, username=name.lower()) for name in ("Host", "Guest", "Third")]


@pytest.fixture
def group(stage, people):
    return stage.telegram.group("Club", people, supergroup=False)


@pytest.fixture
def forum(stage, people):
    return stage.telegram.group("Forum", people, forum=True)


async def seat(stage, chat, host, guest, command=SPRINT, **options):
    card = await stage.say(host, command, chat, **options)
    return card, await stage.tap(guest, "Accept", card)


async def begin(stage, chat, host, guest, command=SPRINT, **options):
    """The player on turn, and the other."""
    await seat(stage, chat, host, guest, command, **options)
    for player in (host, guest):
        await stage.tap(player, "Ready", board(chat))
    return (host, guest) if f"👉 {host.first_name}" in board(chat).text else (guest, host)


async def play_on(stage, chat, *players):
    message = board(chat)
    key = stage.random.choice([b for b in message.buttons if any(w in b.text for w in GO_ON)])
    for player in [p for p in players if f"👉 {p.first_name}" in message.text] or players:
        player.press(message, key)
    await stage.settle()


async def test_a_sprint_on_one_board_meets_no_429_and_charges_nobody_for_waiting(
    stage, group, people
):
    players = await begin(stage, group, *people[:2])
    while "🏆" not in board(group).text:
        table = await stage.table(group)
        assert {bank.total_seconds() for bank in table.match.clock.banks.values()} == {90}
        assert not table.match.actor or table.match.clock.started == stage.time.now()
        await play_on(stage, group, *players)
    calls = [call for call in stage.telegram.calls if call.chat_id == group.id]
    assert len(calls) > 20 and {call.status for call in calls} == {200}
    assert all((b.at - a.at).total_seconds() > 60 for a, b in zip(calls, calls[20:], strict=False))
    assert sum(bool(message.photo) for message in group.messages) == 1
    for player in players:
        await stage.tap(player, "Rematch", board(group))
    assert find(board(group), "Ready")


async def test_the_numbers_are_the_movers_and_nobody_else_can_move(stage, group, people):
    mover, other = await begin(stage, group, *people[:2], "/long@nardy_bot")
    before = board(group).text
    key = next(b for b in board(group).buttons if any(word in b.text for word in GO_ON))
    assert "two players" in (await stage.tap(people[2], key.text, board(group))).text
    assert "not your turn" in (await stage.tap(other, key.text, board(group))).text
    assert board(group).text == before
    for player in (mover, other):
        while f"👉 {player.first_name}" in board(group).text:
            assert not find(board(group), "→") or find(board(group), "24→")
            await play_on(stage, group, player)


async def test_a_challenge_is_aimed_by_reply_or_mention(stage, group, people):
    host, guest, third = people
    chatter = guest.send("anyone?", group)
    aims = [
        ("/short@nardy_bot 5", {"reply_to": chatter}),
        ("/short@nardy_bot @GUEST 5", {}),
    ]
    for text, options in aims:
        card = await stage.say(host, text, group, **options)
        assert "to 5 points" in card.text
        assert "someone else" in (await stage.tap(third, "Accept", card)).text
        assert "author" in (await stage.tap(third, "Decline", card)).text
        await stage.tap(guest, "Decline", card)
        assert "declined" in card.text
    assert "yourself" in (await stage.say(host, f"{SPRINT} @host", group)).text
    await seat(stage, group, host, guest, f"{SPRINT} @guest")
    assert find(board(group), "Ready")


async def test_someone_without_a_username_is_mentioned_by_name(stage, group, people):
    guest = stage.telegram.user("Guest 7")
    card = await stage.say(people[0], "/short@nardy_bot Guest 7 5", group, mention=guest)
    assert "someone else" in (await stage.tap(people[1], "Accept", card)).text
    await stage.tap(guest, "Accept", card)
    assert "to 5 points" in board(group).text


async def test_one_players_menu_leaves_the_others_moves_in_place(stage, group, people):
    mover, other = await begin(stage, group, *people[:2])
    moves = [label for label in labels(board(group)) if "→" in label]
    await stage.tap(other, "☰", board(group))
    assert labels(board(group))[: len(moves)] == moves
    assert "opponent's" in (await stage.tap(mover, "Resign match", board(group))).text
    await stage.tap(other, "Resign match", board(group))
    assert "opponent's" in (await stage.tap(mover, "Confirm", board(group))).text
    await stage.tap(other, "Confirm", board(group))
    assert f"🏆 {mover.first_name}" in board(group).text


async def test_a_further_challenge_is_played_in_private_and_reported_back(stage, group, people):
    await begin(stage, group, *people[:2])
    host, guest = people[2], stage.telegram.user("Fourth")
    card, press = await seat(stage, group, host, guest, "/long@nardy_bot")
    assert "private" in card.text
    guest.open_link(press.url)
    await stage.settle()
    assert "cannot write to Third" in board(guest).text
    host.open_link(find(card, "Show the board").url)
    await stage.settle()
    assert "cannot write" not in board(guest).text
    for player in (host, guest):
        await stage.tap(player, "Ready")
    await stage.resign(guest)
    assert "🏆 Third wins" in group.last.text


async def test_each_topic_has_a_board_and_the_group_one_clock(stage, forum, people):
    topics = [forum.add_topic(name) for name in "abc"]
    others = [stage.telegram.user(f"Player {n}") for n in range(4)]
    await seat(stage, forum, *people[:2], thread_id=topics[0])
    await seat(stage, forum, *others[:2], "/short@nardy_bot", thread_id=topics[1])
    card, _ = await seat(stage, forum, *others[2:], thread_id=topics[2])
    assert [message.thread_id for message in forum.messages if message.photo] == topics[:2]
    assert card.thread_id == topics[2] and "private" in card.text
    again = await stage.say(people[0], "/board@nardy_bot", forum, thread_id=topics[0])
    assert again.photo and again.thread_id == topics[0]


async def test_another_bots_commands_and_plain_talk_are_ignored_and_not_kept(stage, group, people):
    stage.telegram.profile.privacy_mode = False
    for text in ("/sprint@other_bot", "/help@other_bot 5", "sprint", "/unknown"):
        assert not (await stage.say(people[0], text, group)).from_bot
    await stage.say(people[1], "hello", group)
    assert not await stage.redis.exists(f"player:{people[1].id}")


async def test_the_greeting_spells_commands_so_that_they_pass_privacy_mode(stage, people):
    group = stage.telegram.group("New", people, with_bot=False)
    help_screen = await stage.say(people[0], "/help")
    people[0].open_link(find(help_screen, "Add to a group").url, group)
    await stage.settle()
    assert texts(group).count(SPRINT) == 1
    assert "private chat" in (await stage.say(people[0], "/settings", group)).text
    people[0].open_link(group.last.buttons[0].url)
    await stage.settle()
    assert find(people[0].chat.last, "Step by step")


async def test_play_in_a_group_belongs_to_whoever_asked(stage, group, people):
    screen = await stage.say(people[0], "/play@nardy_bot", group)
    assert "Someone else" in (await stage.tap(people[1], "Blitz", screen)).text
    for label in ("Blitz", "Post the challenge"):
        await stage.tap(people[0], label, screen)
    await stage.tap(people[1], "Accept", screen)
    assert "1:30 each" in board(group).text


async def test_an_anonymous_admin_takes_a_seat_by_button(stage, group, people):
    card = await stage.say(people[0], SPRINT, group, anonymous=True)
    await stage.tap(people[0], "сто", card)
    assert "your own" in (await stage.tap(people[0], "Accept", card)).text
    await stage.tap(people[1], "Accept", card)
    assert "Host" in board(group).text and "Guest" in board(group).text


@pytest.mark.parametrize("told", [True, False])
async def test_a_match_follows_its_group_into_a_supergroup(stage, group, people, told, monkeypatch):
    players = await begin(stage, group, *people[:2])
    if not told:
        monkeypatch.setattr(group, "bot_status", "left")
    supergroup = group.migrate()
    group.bot_status = supergroup.bot_status = "member"
    await play_on(stage, group, *players)
    assert "👉" in board(supergroup).text
    await play_on(stage, supergroup, *players)
    assert (await stage.say(players[0], "/board@nardy_bot", supergroup)).photo


async def test_a_challenge_in_a_closed_topic_is_explained_in_private(stage, forum, people):
    await stage.say(people[0], "/start")
    topic = forum.add_topic("closed")
    forum.close_topic(topic)
    await stage.say(people[0], SPRINT, forum, thread_id=topic)
    assert "topic is closed" in people[0].chat.last.text


async def test_without_photos_the_match_moves_to_private_and_the_group_is_told(
    stage, group, people
):
    group.photos_allowed = False
    await seat(stage, group, *people[:2])
    assert "not allowed to send photos" in group.last.text
    for player in people[:2]:
        player.open_link(group.last.buttons[0].url)
        await stage.settle()
        await stage.tap(player, "Ready")
    await stage.resign(people[0])
    assert "🏆 Guest" in group.last.text


async def test_when_the_bot_is_removed_the_clocks_wait_for_both_in_private(stage, group, people):
    await stage.say(people[0], "/start")
    mover, other = await begin(stage, group, *people[:2])
    moves = [label for label in labels(board(group)) if "→" in label]
    await stage.wait(20)
    group.remove_bot(people[2])
    await stage.wait(3600)
    assert "cannot write to Guest" in board(people[0]).text
    await stage.tap(people[0], "Continue")
    await stage.wait(3600)
    await stage.say(people[1], "/start")
    await stage.tap(people[1], "Continue")
    assert not find(board(mover), "→") and "wants to continue" in people[0].chat.last.text
    await stage.tap(people[0], "Continue")
    assert [label for label in labels(board(mover)) if "→" in label] == moves
    assert await stage.time_left(mover) > 98
    await stage.play_until("🏆", mover, other)


async def test_a_match_that_nobody_continues_ends_without_a_result(stage, group, people):
    await stage.say(people[0], "/start")
    await begin(stage, group, *people[:2])
    group.remove_bot(people[2])
    await stage.wait(60)
    assert find(await stage.say(people[0], "/sprint"), "Share")
    await stage.wait(3 * 86_400)
    assert "no result" in board(people[0]).text
    assert not await stage.redis.keys("room:*")


async def test_a_relaxed_match_is_not_forfeited_where_no_warning_can_reach(stage, forum, people):
    for player in people:
        await stage.say(player, "/start")
    topic = forum.add_topic("nardy")
    mover, _ = await begin(stage, forum, *people[:2], "/short@nardy_bot", thread_id=topic)
    forum.close_topic(topic)
    await stage.wait(3 * 86_400 - 60)
    assert "goes on here" in board(mover).text and "Time left" in mover.chat.last.text


async def test_a_press_on_the_board_left_behind_leads_to_the_private_one(stage, group, people):
    mover, _ = await begin(stage, group, *people[:2])
    group.remove_bot(people[2])
    await stage.settle()
    mover.open_link((await stage.tap(mover, "→", board(group))).url)
    await stage.settle()
    assert find(board(mover), "Continue")


async def test_the_group_hears_of_a_rematch_that_goes_private_and_of_its_lapse(
    stage, group, people
):
    players = await begin(stage, group, *people[:2])
    old = board(group)
    for label in ("☰", "Resign match", "Confirm", "Rematch"):
        await stage.tap(players[0], label, old)
    await seat(stage, group, people[2], stage.telegram.user("Fourth"))
    await stage.tap(players[1], "Rematch", old)
    assert find(group.last, "Show the board").url
    await stage.wait(601)
    assert "Host — Guest" in group.last.text and "not started in time" in group.last.text


async def test_play_can_be_aimed_and_a_challenge_may_come_with_chatter(stage, group, people):
    screen = await stage.say(people[0], "/play@nardy_bot @guest shall we?", group)
    await stage.tap(people[0], "Post the challenge", screen)
    assert "someone else" in (await stage.tap(people[2], "Accept", screen)).text
    assert "to 7" in (await stage.say(people[0], "/long@nardy_bot кто до 7?", group)).text
    assert "1 to 25" in (await stage.say(people[0], "/long@nardy_bot 3 или 5", group)).text


async def test_a_bystander_can_call_up_the_board_once_a_minute(stage, group, people):
    await begin(stage, group, *people[:2])
    assert (await stage.say(people[2], "/board@nardy_bot", group)).photo
    assert not (await stage.say(people[2], "/board@nardy_bot", group)).from_bot


async def test_a_match_moves_when_the_bot_is_removed_as_an_admin(stage, group, people):
    await begin(stage, group, *people[:2])
    group.bot_is_admin = True
    group.remove_bot(people[0])
    await stage.settle()
    assert not await stage.redis.exists(f"room:{group.id}")
