"""What players type during a match."""

import pytest

from tests.stage import board, find, labels, texts

OPENING = "24x2 13x5 8x3 6x5"


@pytest.fixture
async def players(stage):
    players = await stage.begin("/short 1")
    await stage.arrange(players[0], OPENING, OPENING, 4, 3)
    return players


@pytest.mark.parametrize(
    "typed", ["13/9 6/3", "6-3 13-9", "4-3: 13→9 и 6→3", "с 13 на 9, с 6 на 3", "13 9 6 3"]
)
async def test_a_typed_move_is_played_and_the_board_comes_down(stage, players, typed):
    assert "You 4-3: 13→9 6→3" in (await stage.say(players[0], typed)).text
    assert players[0].chat.last.photo and "👉" in board(players[1]).text


async def test_a_wrong_move_is_refused_with_its_reason(stage, players):
    mover, other = players
    before = (await stage.table(mover)).match
    for typed, reason in {
        "14/10 6/3": "no checker on point 14",
        "бар/21 6/3": "no checker on the bar",
        "13/8": "takes 5, and you have 4-3",
        "13/9 13/9": "takes 4, and you have 3",
        "13/9": "only a part",
        "13/9 6/3 8/5": "used up before 8/5",
        "6/10 6/3": "from larger numbers",
        "6/2 6/off": "takes 6",
    }.items():
        answer = await stage.say(mover, typed)
        assert reason in answer.text and find(answer, "Back to the board"), typed
    assert "not your turn" in (await stage.say(other, "13/9 6/3")).text
    assert (await stage.table(mover)).match == before
    await stage.arrange(mover, OPENING, OPENING, 5, 3)
    assert "opponent holds" in (await stage.say(mover, "24/19 6/3")).text


async def test_long_nardys_head_rule_is_named(stage):
    mover, _ = await stage.begin("/long 1")
    await stage.arrange(mover, "24x14 20", "24x15", 2, 1)
    assert "leave the head" in (await stage.say(mover, "24/22 24/23")).text


async def test_a_typed_move_finishes_a_tapped_step_or_waits_for_confirmation(stage, players):
    mover, other = players
    await stage.tap(mover, "13→9…")
    assert "You 4-3: 13→9 6→3" in (await stage.say(mover, "6/3")).text
    await stage.say(other, "/settings")
    await stage.tap(other, "Ask first")
    await stage.arrange(other, OPENING, OPENING, 4, 3)
    assert find(await stage.say(other, "13/6"), "Confirm")


async def test_with_several_matches_a_reply_names_the_board(stage, players):
    mover, first = players[0], board(players[0])
    while (again := await stage.begin("/short 1", mover, stage.telegram.user("Third")))[
        0
    ] is not mover:
        await stage.play_on(again[0])
        if "👉" in board(mover).text:
            break
    assert "several places" in (await stage.say(mover, "13/9 6/3")).text
    assert "13→9 6→3" in (await stage.say(mover, "13/9 6/3", reply_to=first)).text
    choice = await stage.say(mover, "/resign")
    await stage.tap(mover, "Third", choice)
    assert "Third" in board(mover).text and find(board(mover), "Confirm")


async def test_in_a_group_a_player_replies_to_the_board_and_talk_is_left_alone(stage):
    host, guest, fan = map(stage.telegram.user, ("Host", "Guest", "Fan"))
    group = stage.telegram.group("Club", [host, guest, fan])
    await stage.tap(guest, "Accept", await stage.say(host, "/short@nardy_bot 1", group))
    for player in (host, guest):
        await stage.tap(player, "Ready", board(group))
    await stage.arrange(group, OPENING, OPENING, 4, 3)
    mover = host if "👉 Host" in board(group).text else guest
    assert not (await stage.say(fan, "13/9 6/3", reply_to=board(group))).from_bot
    assert (await stage.say(mover, "13/9 6/3", reply_to=board(group))).photo
    asked = await stage.say(mover, "сдаюсь", reply_to=board(group))
    assert (
        "opponent's" in (await stage.tap(guest if mover is host else host, "Confirm", asked)).text
    )
    await stage.tap(mover, "Confirm", asked)
    assert f"{mover.first_name} resigns" in group.last.text


@pytest.mark.parametrize("typed", ["/resign", "сдаюсь", "Всё, я сдаюсь!", "I give up"])
async def test_giving_up_in_words_leads_to_the_question(stage, players, typed):
    asked = await stage.say(players[1], typed)
    assert "Resign? This cannot be undone." in asked.text
    await stage.tap(players[1], "Confirm", asked)
    assert f"🏆 {players[0].first_name} wins" in board(players[0]).text


async def test_in_a_longer_match_one_can_resign_only_the_game(stage):
    mover, _ = await stage.begin("/short 5")
    await stage.tap(mover, "only this game", await stage.say(mover, "/resign"))
    assert find(board(mover), "Resign game: 1 point")


async def test_with_no_match_there_is_nothing_to_resign_or_to_play(stage):
    user = stage.telegram.user("Idle")
    assert "no match" in (await stage.say(user, "/resign")).text
    assert not find(await stage.say(user, "13/9 6/3"), "Back to the board")


async def test_set_phrases_reach_the_opponent_typed_or_tapped(stage, players):
    mover, other = players
    await stage.say(mover, "удачи")
    assert other.chat.last.text == f"💬 {mover.first_name}: Good luck!"
    assert find(other.chat.last, "Back to the board")
    for label in ("More", "Phrases", "Thank you"):
        await stage.tap(other, label)
    assert mover.chat.last.text == f"💬 {other.first_name}: Thank you!"
    await stage.resign(mover)
    await stage.wait(10)
    await stage.say(mover, "Спасибо за игру!")
    assert other.chat.last.text.endswith("Good game")
    await stage.say(mover, "you are slow")
    assert "slow" not in texts(other)


@pytest.mark.parametrize(
    "typed",
    [
        "hello",
        "как ходить?",
        "what is a mars?",
        "/help",
        "/settings",
        "/me",
        "/schedule",
        "/learn",
        "/long",
        "/long 99",
    ],
)
async def test_any_reply_offers_the_way_back_to_the_board(stage, players, typed):
    answer = await stage.say(players[0], typed)
    await stage.tap(players[0], "♟", answer)
    assert players[0].chat.last.photo or any("Short" in each for each in labels(answer))


async def test_a_forwarded_or_edited_move_is_not_played(stage, players):
    mover, _ = players
    mover.forward(stage.telegram.user("Friend").send("13/9 6/3"))
    mover.edit(mover.send("hello"), "13/9 6/3")
    await stage.settle()
    assert "edited" in mover.chat.last.text and "Your move: 4-3" in board(mover).text
