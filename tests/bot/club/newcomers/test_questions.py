import pytest

from bot.club.enquiries import MOST_AN_HOUR
from tests.stage import texts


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
