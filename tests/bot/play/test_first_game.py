"""A first game, as someone who has only played in the yard meets it."""

import re
from io import BytesIO

from PIL import Image

from tests.stage import board, find, labels, link_in, opens, plays, texts

OPENING = "24x2 13x5 8x3 6x5"


def has_marks(message):
    pixels = Image.open(BytesIO(message.photo)).getcolors(2**24)
    return sum(n for n, (r, g, b) in pixels if g > 190 and r < 90 and b < 130) > 500


async def test_the_menu_starts_a_plain_game_until_matches_with_the_cube_are_chosen(stage):
    user = stage.telegram.user("Yard")
    menu = await stage.say(user, "/start")
    await stage.tap(user, "Invite a friend")
    await stage.tap(user, "Long, 1 game · no hurry", menu)
    assert "Long nardy, one game\n⏱ 3 days" in menu.text
    for label in ("Match with cube", "Long to 3 · no hurry"):
        await stage.tap(user, "Invite a friend", await stage.say(user, "/start"))
        await stage.tap(user, label)
    assert "to 3 points" in user.chat.last.text and "No doubling" not in user.chat.last.text


async def test_a_sprint_against_the_computer_has_no_clock_unless_one_is_chosen(stage):
    user = stage.telegram.user("Yard")
    old = await stage.say(user, "/computer")
    await stage.tap(user, "Clock in a sprint", await stage.say(user, "/computer"))
    await stage.tap(user, "Sprint", old)
    await stage.tap(user, "Ready")
    await stage.wait(3600)
    assert "⏱" not in board(user).text and plays(user)
    await stage.tap(user, "Clock in a sprint", await stage.say(user, "/computer"))
    await stage.tap(user, "Sprint")
    assert "0:30 each" in board(user).text


async def test_the_first_three_moves_say_how_to_move_and_mark_the_checkers(stage):
    players = await stage.begin("/short 1")
    boards = []
    while len(boards) < 4:
        if plays(players[0]) and not find(board(players[0]), "Undo"):
            boards.append(("Tap a button" in board(players[0]).text, has_marks(board(players[0]))))
        await stage.play_on(*players)
    assert boards == [(True, True)] * 3 + [(False, False)]


async def test_the_first_forced_move_and_the_first_cube_are_explained_once(stage):
    roller, opener = await stage.begin("/long 5")
    assert "I make the move for you" in board(opener).text
    assert board(roller).text.count("leave the head") <= 1
    assert "twice the points" in board(roller).text
    await stage.tap(roller, "Double")
    assert "This is the doubling cube" in board(opener).text
    await stage.tap(opener, "Take")
    for _ in range(6):
        await stage.play_on(roller, opener)
    await stage.resign(opener)
    roller, opener = await stage.begin("/long 5", *sorted((roller, opener), key=lambda u: u.id))
    assert "forced" in board(opener).text and "for you" not in board(opener).text
    assert "Roll or double" in board(roller).text and "twice" not in board(roller).text


async def test_every_board_leads_to_help_and_back(stage):
    players = await stage.seat("/sprint 1")
    for _ in range(5):
        for player in players:
            before = labels(board(player))
            if find(board(player), "Undo"):
                await stage.tap(player, "More", board(player))
            await stage.tap(player, "Help", board(player))
            assert "How to move" in player.chat.last.text
            await stage.tap(player, "Back to the board")
            assert sorted(labels(player.chat.last)) == sorted(before)
        await stage.play_on(*players)
    await stage.resign(players[0])
    await stage.tap(players[0], "More")
    assert find(board(players[0]), "Help")


async def test_the_hash_and_the_seed_are_out_of_the_way_but_open_to_a_whole_group(stage):
    host, guest, fan = map(stage.telegram.user, ("Host", "Guest", "Fan"))
    group = stage.telegram.group("Club", [host, guest, fan])
    await stage.tap(guest, "Accept", await stage.say(host, "/sprint@nardy_bot 1", group))
    link = (await stage.tap(fan, "Fair dice", board(group))).url
    assert len(re.findall("[0-9a-f]{64}", (await opens(stage, fan, link)).text)) == 1
    for user, label in ((host, "Ready"), (guest, "Ready"), (host, "☰"), (host, "Resign")):
        await stage.tap(user, label, board(group))
    await stage.tap(host, "Confirm", board(group))
    assert not re.search("[0-9a-f]{64}", texts(group))
    assert stage.seed in (await opens(stage, fan, link)).text


async def test_the_last_screen_leads_with_the_result(stage):
    mover, other = await stage.begin("/short 1")
    await stage.arrange(mover, "3 2 1x12", "1x15", 2, 1)
    await stage.play_until("🏆", mover, other)
    for player in (mover, other):
        assert board(player).text.startswith("🏆") and board(player).text.count("🎲") == 2
        assert "left no choice" in board(player).text


async def test_a_leader_who_resigns_is_not_given_as_beaten_by_a_lower_score(stage):
    trailer, leader = await stage.begin("/short 7")
    await stage.resign(trailer, "(koks)")
    await stage.resign(leader)
    text = board(trailer).text
    assert (
        f"stood at: {trailer.first_name} — 0, {leader.first_name} — 3." in text
        and "0:3" not in text
    )


async def test_the_opponents_move_can_be_shown_in_their_own_numbers(stage):
    mover, other = await stage.begin("/short 1")
    await stage.arrange(mover, OPENING, OPENING, 3, 1)
    await stage.say(mover, "8/5 6/5")
    assert "3-1: 17→20 19→20" in board(other).text
    await stage.tap(other, "As in books", await stage.say(other, "/settings"))
    assert "3-1: 8→5 6→5" in board(other).text


async def test_a_right_to_left_name_cannot_turn_a_move_around(stage):
    host, guest = stage.telegram.user("דוד לוי"), stage.telegram.user("علي")
    await opens(stage, guest, link_in(await stage.say(host, "/sprint 1")))
    for _ in range(3):
        await stage.play_on(host, guest)
    shown = texts(host) + texts(guest) + "".join(labels(await stage.say(host, "/games")))
    assert re.search("🎲 \u200e(דוד לוי|علي)\u200e \\d", shown)
    assert not re.search("דוד|علي", re.sub("\u200e(דוד לוי|علي)\u200e", "", shown))
