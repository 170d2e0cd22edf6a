"""The lobby in the chat: searches that others can see, players who are free, and alerts."""

import pytest

from tests.stage import board, find, labels, texts

LONG = "Long, 1 game · with a clock"


@pytest.fixture
def people(stage):
    return [stage.telegram.user(name) for name in ("Ann", "Bob", "Cat")]


async def lobby(stage, user, *taps):
    screen = await stage.say(user, "/lobby")
    for label in taps:
        await stage.tap(user, label, screen)
    return screen


async def seek(stage, user, game=LONG):
    screen = await lobby(stage, user)
    for label in ["Another game"] * (not find(screen, game)) + [game]:
        await stage.tap(user, label, screen)
    return screen


async def test_a_search_is_seen_and_taken_by_one_tap_while_its_host_plays_the_computer(
    stage, people
):
    ann, bob, cat = people
    await seek(stage, ann, "Short")
    await seek(stage, ann)
    for _ in range(2):
        await stage.tap(ann, "computer meanwhile")
    assert sum(bool(each.photo) for each in ann.chat.messages) == 1 and "⏱" not in board(ann).text
    late = await lobby(stage, cat)
    assert (
        "Ann — Long nardy, one game · with a clock" in late.text
        and "Ann" not in (await lobby(stage, ann)).text
    )
    await lobby(stage, bob, "Ann · Long, 1 game")
    assert all(
        find(board(user), "Ready") and "2:00 each" in board(user).text for user in (ann, bob)
    )
    assert ann.chat.last.photo and not ann.chat.last.silent
    await stage.tap(cat, "Ann · Long", late)
    assert "not free any more" in late.text and "Nobody just now" in late.text


async def test_someone_who_is_free_is_asked_and_leaves_the_list_with_the_game(stage, people):
    ann, bob, cat = people
    assert "Ann" not in (await lobby(stage, bob)).text
    assert "free until 12:30" in (await lobby(stage, ann, "Show me as free")).text
    await lobby(stage, cat, "Ask Ann", "Long")
    assert str(ann.id) not in str([key.data for key in (await lobby(stage, bob)).buttons])
    assert "Waiting for Ann" in (await lobby(stage, bob, "Ask Ann", "Sprint")).text
    await lobby(stage, ann, "Bob · Sprint")
    assert "Sprint" in board(bob).text and "was cancelled" in cat.chat.last.text
    await stage.tap(ann, "Cancel", board(ann))
    assert "Ann" not in (await lobby(stage, cat)).text
    await lobby(stage, cat, "Show me as free")
    old = await lobby(stage, bob)
    await stage.wait(1801)
    assert "not free" in (await stage.tap(bob, "Ask Cat", old)).text


async def test_a_hidden_player_is_not_named_before_the_game(stage, people):
    ann, bob, cat = people
    await stage.tap(ann, "Hide me", await stage.say(ann, "/privacy"))
    await lobby(stage, cat, "Tell me", "Long", "from 8")
    await lobby(stage, ann, "Show me as free")
    await seek(stage, ann)
    await stage.wait(20)
    await lobby(stage, bob, "Ask A player", "Short")
    await stage.tap(ann, "Decline")
    assert "A player declines" in texts(bob) and "A player is looking" in texts(cat)
    screen = await lobby(stage, bob, "Ask A player")
    assert "not taking challenges" in (await stage.tap(bob, "Long", screen)).text
    await lobby(stage, cat, "Show me as free")
    await lobby(stage, ann, "Ask Cat", "Long")
    await stage.tap(cat, "Mute")
    await stage.tap(cat, "Muted", await stage.say(cat, "/settings"))
    assert labels(cat.chat.last)[0] == "A player"
    assert "Ann" not in texts(bob) + texts(cat) + (await lobby(stage, bob)).text


async def test_a_crowd_gets_a_screen_of_its_own_and_a_search_is_cancelled_from_the_lobby(stage):
    for name in ("Alexander Ivanov", "Alexander Petrov", "Cat"):
        await lobby(stage, user := stage.telegram.user(name), "Show me as free")
    await seek(stage, user)
    assert "Nobody" not in (await lobby(stage, user, "Cancel: Long")).text
    screen = await lobby(stage, stage.telegram.user("Dan"), "Everyone")
    assert {*labels(screen)} == {
        "Ask Alexander Ivanov",
        "Ask Alexander Petrov",
        "Ask Cat",
        "‹ Back",
    }


async def test_those_who_have_muted_each_other_neither_see_nor_reach_each_other(stage, people):
    ann, bob, _ = people
    await lobby(stage, bob, "Tell me", "Long", "from 8")
    await lobby(stage, ann, "Show me as free")
    await seek(stage, ann, "Short")
    old = await lobby(stage, bob)
    asking, taking = find(old, "Ask Ann"), find(old, "Ann · Short")
    await lobby(stage, bob, "Ask Ann", "Sprint")
    await stage.tap(ann, "Mute")
    await seek(stage, ann)
    await seek(stage, bob)
    await stage.wait(20)
    assert (
        "Ann" not in (await lobby(stage, bob)).text and "Bob" not in (await lobby(stage, ann)).text
    )
    presses = [bob.press(old, key) for key in (asking, taking)]
    bob.open_link(f"https://t.me/nardy_bot?start={taking.data.split(':')[2]}")
    await stage.settle()
    assert (
        "not free" in presses[0].text and "not free" in old.text and "is looking" not in texts(bob)
    )
    assert not any(each.photo for each in bob.chat.messages)


async def test_alerts_keep_to_the_game_the_hours_and_three_a_day(stage, people):
    ann, *_ = people
    await lobby(stage, ann, "Tell me", "Long", "from 12", "to 18")

    async def told_of(game, after):
        await stage.wait(after * 60)
        before, seeker = texts(ann).count("is looking"), stage.telegram.user("Seeker")
        card = await seek(stage, seeker, game)
        await stage.wait(16)
        await stage.tap(seeker, "Cancel", card)
        return texts(ann).count("is looking") - before

    steps = [("Short", 0), (LONG, 0), (LONG, 20), (LONG, 20), (LONG, 40), (LONG, 40)]
    assert [await told_of(*each) for each in steps] == [0, 1, 0, 1, 1, 0]
    assert [await told_of(LONG, hours * 60) for hours in (29, 17)] == [0, 1]
    await stage.tap(ann, "Long, 1 game")
    assert "not free" in ann.chat.last.text


async def test_a_clubs_group_keeps_one_message_with_who_is_looking(stage, people):
    ann, bob, cat = people
    group = stage.telegram.group("Club", people, admins=[cat])
    await stage.say(cat, "/subscribe@nardy_bot", group)
    assert labels(await stage.say(ann, "/lobby@nardy_bot", group)) == ["Open"]
    kept = await stage.say(cat, "/lobby@nardy_bot", group)
    await seek(stage, ann)
    assert group.last is kept and "Ann — Long nardy, one game · with a clock" in kept.text
    await stage.wait(601)
    assert "Nobody just now" in kept.text
    await stage.tap(ann, "Search again")
    assert "your own" in (await stage.tap(ann, "Ann · Long", kept)).text
    bob.open_link((await stage.tap(bob, "Ann · Long", kept)).url)
    await stage.settle()
    assert find(board(bob), "Ready") and "Nobody just now" in kept.text and group.last is kept
    await seek(stage, cat)
    cat.block()
    await stage.settle()
    assert "Nobody just now" in kept.text
    assert "Only an admin" in (await stage.tap(ann, "Remove the list", kept)).text
    await stage.say(cat, "/unsubscribe@nardy_bot", group)
    assert kept not in group.messages
