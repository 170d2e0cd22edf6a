"""Challenges as people really send them."""

import pytest

from tests.stage import board, find, link_in, texts


@pytest.fixture
def people(stage):
    return [stage.telegram.user(name, username=name.lower()) for name in ("Anna", "Boris", "Sveta")]


@pytest.fixture
def group(stage, people):
    return stage.telegram.group("Club", people, admins=people[:1])


async def test_each_screen_challenges_the_person_that_it_shows(stage, people, group):
    asked = ("@boris", "@sveta", "")
    screens = [await stage.say(people[0], f"/play@nardy_bot {name}", group) for name in asked]
    await stage.tap(people[0], "Short", screens[0])
    for screen, call in zip(
        screens, ("@boris, Anna", "@sveta, Anna", "Who will play"), strict=True
    ):
        await stage.tap(people[0], "Post the challenge", screen)
        assert call in screen.text


async def test_a_number_in_talk_is_the_length_only_if_it_is_meant_so(stage, people, group):
    for talk, length in {
        "кто со мной в 7 вечера": 3,
        "сегодня до 7 вечера": 3,
        "7 вечера, кто придёт?": 3,
        "в 19:00 или через 5 минут": 3,
        "19.30 кто играет": 3,
        "who is in at 7 pm": 3,
        "5 кто со мной": 5,
        "до 5 в 7 вечера": 5,
        "кто хочет на 11 очков?": 11,
        "anyone, to 9!": 9,
    }.items():
        card = await stage.say(people[0], f"/short@nardy_bot {talk}", group)
        assert f"to {length} points" in card.text, talk
        await stage.tap(people[0], "Cancel", card)


async def test_a_forwarded_command_challenges_nobody(stage, people, group):
    command = people[0].send("/long@nardy_bot")
    people[1].forward(command, group)
    people[1].forward(command)
    await stage.settle()
    assert not group.last.from_bot and "forwarded" in people[1].chat.last.text


async def test_an_edited_command_is_answered_and_edited_talk_is_not(stage, people, group):
    group.bot_is_admin = True
    message = people[0].send("hello", group)
    people[0].edit(message, "hello all")
    await stage.settle()
    assert group.last is message
    people[0].edit(message, "/long 5")
    await stage.settle()
    assert "edited" in group.last.text


async def test_a_challenge_among_a_posts_comments_is_played_there(stage, people, group):
    post = group.add_channel_post("Club evening")
    card = await stage.say(people[0], "/long@nardy_bot", reply_to=post)
    await stage.tap(people[1], "Accept", card)
    await stage.say(people[0], "/board@nardy_bot", reply_to=card)
    for label in ("Ready", "Cancel"):
        await stage.tap(people[0], label, board(group))
    ours = [each.to_json() for each in group.messages if each.from_bot]
    assert [each.get("message_thread_id") for each in ours] == [post.id] * 2


async def test_only_an_admin_cancels_an_anonymous_challenge(stage, people, group):
    admin, member, _ = people
    card = await stage.say(admin, "/long@nardy_bot", group, anonymous=True)
    assert "admin" in (await stage.tap(member, "Отменить", card)).text
    for label in ("Занять место", "Cancel"):
        await stage.tap(member, label, card)
    assert find(card, "Take a seat")
    await stage.tap(admin, "Cancel", card)
    assert "cancelled" in card.text


async def test_inline_mode_lists_the_named_game_first(stage, people):
    query = people[0].inline_query("спринт 7")
    await stage.settle()
    assert query.results[0]["title"] == "Sprint to 7 points" and len(query.results) == 3


async def test_a_lost_link_is_got_back_from_games(stage, people):
    card = await stage.say(people[0], "/long")
    people[0].delete(card)
    await stage.tap(people[0], "📨", await stage.say(people[0], "/games"))
    assert link_in(people[0].chat.last) == link_in(card)


async def test_two_who_wait_side_by_side_are_paired_once_both_are_free(stage, people):
    anna, boris, sveta = people

    async def search(user):
        screen = await stage.say(user, "/play")
        for label in ("Sprint", "search"):
            await stage.tap(user, label, screen)

    await search(anna)
    await stage.seat("/sprint", anna, sveta)
    await search(boris)
    await stage.wait(30)
    assert "Looking for" in boris.chat.last.text
    await stage.tap(anna, "Cancel", board(anna))
    await stage.wait(5)
    assert "Opponent found: Boris" in texts(anna) and "Opponent found: Anna" in texts(boris)
    assert find(board(anna), "Ready") and find(board(boris), "Ready")
