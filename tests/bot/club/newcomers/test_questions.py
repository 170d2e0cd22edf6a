import pytest

from bot.club.enquiries import MOST_AN_HOUR
from tests.stage import board, picture, texts


@pytest.fixture
def ask(stage, player):
    async def ask(question):
        await stage.say(player, "/contact")
        return (await stage.say(player, question)).text

    return ask


async def test_a_question_goes_to_the_organiser_and_the_answer_comes_back(
    stage, organiser, player, visit, ask
):
    assert "passed it on" in await ask("Is <b>parking</b> free?")
    notice = organiser.user.chat.last
    assert "Is <b>parking</b> free?" in notice.text
    assert "Awaiting an answer: 1" in (await visit(organiser.user, "/week")).text
    await stage.tap(organiser.user, "Reply", notice)
    await stage.say(organiser.user, "Yes, in the yard")
    assert "Yes, in the yard" in player.chat.last.text
    assert "Awaiting an answer: 0" in (await visit(organiser.user, "/week")).text


async def test_both_sides_can_answer_by_replying(stage, organiser, player, ask):
    await ask("Hello?")
    await stage.say(organiser.user, "Hello!", reply_to=organiser.user.chat.last)
    await stage.say(player, "Thanks", reply_to=player.chat.last)
    assert "Hello!" in texts(player) and "Thanks" in organiser.user.chat.last.text


async def test_messages_are_limited_for_an_hour(stage, organiser, ask):
    for n in range(MOST_AN_HOUR):
        await ask(f"Question {n}")
    assert "not sent" in await ask("One more")
    assert "One more" not in texts(organiser.user)
    await stage.wait(3600)
    assert "passed it on" in await ask("One more")


async def test_a_muted_person_stays_so_after_erasing_their_data(
    stage, organiser, player, visit, ask
):
    await ask("Spam")
    await visit(organiser.user, "/week", "Who is waiting", "Player", "Mute")
    await visit(player, "/forget", "Confirm")
    assert "not taking messages" in await ask("More spam")
    await visit(organiser.user, "/week", "Who is waiting", "Player", "Unmute")
    assert "passed it on" in await ask("Sorry")


async def test_a_question_that_can_reach_nobody_is_not_called_sent(ask):
    assert "No organiser can be reached" in await ask("Anyone?")


async def test_a_conversation_takes_every_line_and_photo_of_both_sides(
    stage, organiser, player, visit, ask
):
    boss = organiser.user
    await ask("Hello!")
    await stage.say(player, "Is parking free?")
    assert "Is parking free?" in boss.chat.last.text and boss.chat.last.silent
    player.send_formatted('See <a href="https://example.org/">this</a>', [picture(), picture()])
    await stage.settle()
    assert [m.text.split("\n")[2:] for m in boss.chat.messages if m.photo] == [
        ["See this (https://example.org/)"],
        [],
    ]
    assert texts(player).count("passed it on") == 3
    await visit(player, "/schedule")
    await stage.tap(boss, "Reply")
    for line in ("Yes", "In the yard"):
        await stage.say(boss, line)
        assert player.chat.last.text.endswith(line)
    boss.send_photo(picture(), "The gate")
    await stage.settle()
    assert player.chat.last.photo and "The gate" in player.chat.last.text
    await stage.say(player, "And on Sundays?")
    assert "And on Sundays?" in boss.chat.last.text


async def test_what_cannot_be_passed_on_is_named_and_only_leaving_ends_the_conversation(
    stage, organiser, player, ask
):
    await ask("Hello!")
    player.send_document("scan.csv", b"a")
    await stage.wait(3 * 86_400)
    assert "only text and photos" in player.chat.last.text
    assert "passed it on" in (await stage.say(player, "Still there?")).text
    await stage.tap(player, "End the conversation")
    assert "did not understand" in (await stage.say(player, "Qwerty")).text


async def test_a_line_that_may_be_for_either_of_two_people_is_held_and_asked_about(
    stage, organiser, player, ask
):
    boss, other = organiser.user, stage.telegram.user("Other")
    await ask("Hello?")
    await stage.say(boss, "Hello!", reply_to=boss.chat.last)
    for line in ("/contact", "My son's name is Aram"):
        await stage.say(other, line)
    for line in ("Bring Aram", "On Saturday"):
        assert "Whom is it for?" in (await stage.say(boss, line)).text
    await stage.tap(boss, "2. Other")
    await stage.say(boss, "At noon")
    assert [m.text.split("\n")[-1] for m in other.chat.messages[-3:]] == [
        "Bring Aram",
        "On Saturday",
        "At noon",
    ]
    assert player.chat.last.text.endswith("Hello!")


async def test_a_move_typed_during_a_conversation_is_played(stage, organiser):
    mover, other = await stage.begin("/sprint 1")
    await stage.arrange(mover, "24 23 22", "24 23 22", 2, 1)
    for line in ("/contact", "Hello?", "24/21", "Anyone?"):
        await stage.say(mover, line)
    assert "👉" in board(other).text
    assert "Anyone?" in texts(organiser.user) and "24/21" not in texts(organiser.user)


async def test_someone_who_is_no_longer_an_organiser_is_not_held_in_a_question(stage, organiser):
    await stage.say(organiser.user, "/event")
    await stage.stop()
    await stage.start(admins=set())
    assert "Only the club's organisers" in (await stage.say(organiser.user, "Cup")).text
    assert "Гагарина" in (await stage.say(organiser.user, "когда вы собираетесь?")).text


async def test_words_after_a_booking_or_in_reply_to_the_clubs_news_are_passed_on(
    stage, organiser, player, visit
):
    await visit(player, "/lesson", "New group", "For a child")
    await stage.say(player, "She is six")
    await visit(player, "/reminders", "All")
    await visit(organiser.user, "/announce Closed on Wednesday", "Send")
    await stage.say(player, "And on Thursday?", reply_to=player.chat.last)
    assert "She is six" in texts(organiser.user) and "Thursday" in organiser.user.chat.last.text


async def test_after_a_long_silence_an_organisers_words_wait_for_a_tap(
    stage, organiser, player, ask
):
    await ask("Hello?")
    await stage.say(organiser.user, "Hello!", reply_to=organiser.user.chat.last)
    await stage.wait(86_400)
    for line in ("A note", "Another"):
        assert "a while ago" in (await stage.say(organiser.user, line)).text
    assert "A note" not in texts(player)
    await stage.tap(organiser.user, "1. Player")
    assert "A note" in texts(player) and "Another" in texts(player)
