import pytest

from tests.stage import find, picture, texts


@pytest.fixture
async def channel(stage, organiser):
    channel = stage.telegram.channel("News", [organiser.user])
    await stage.say(organiser.user, "/start")
    channel.add_bot(organiser.user)
    await stage.settle()
    return channel


@pytest.mark.parametrize(
    ("audience", "copies"), [("Subscribers", (1, 0)), ("Chats", (0, 1)), ("Both", (1, 1))]
)
async def test_an_announcement_goes_once_to_those_chosen_after_a_preview(
    stage, organiser, player, visit, channel, audience, copies
):
    await visit(player, "/reminders", "All")
    await visit(organiser.user, "/announce")
    organiser.user.send_photo(picture(), "Closed <today>")
    await stage.settle()
    preview, screen = organiser.user.chat.messages[-2:]
    assert preview.photo and "Closed" not in texts(player)
    await stage.tap(organiser.user, audience, screen)
    send = find(screen, "Send")
    for _ in range(2):
        organiser.user.press(screen, send)
        await stage.wait(5)
    sent = [
        [m for m in chat.messages if m.photo and "Closed <today>" in m.text]
        for chat in (player.chat, channel)
    ]
    assert tuple(map(len, sent)) == copies


async def test_a_strangers_channel_is_not_one_of_the_clubs_chats(stage, organiser, player, visit):
    stage.telegram.channel("Theirs", [player]).add_bot(player)
    await stage.settle()
    assert not find(await visit(organiser.user, "/week", "Chats"), "Theirs")


async def test_an_event_is_posted_with_a_drawn_card_or_with_its_poster(stage, organiser, channel):
    await organiser.add("завтра в 18:00 Кубок")
    card = channel.last
    assert "Кубок" in card.text and card.photo
    await stage.say(organiser.user, "/event через 3 дня в 18:00 Финал")
    await stage.tap(organiser.user, "Poster")
    poster = organiser.user.send_photo(picture())
    await stage.settle()
    await stage.tap(organiser.user, "Save")
    assert "Финал" in channel.last.text and channel.last.photo == poster.photo != card.photo


async def test_the_week_counts_sign_ups_and_matches(stage, organiser, player, visit):
    await organiser.add("завтра в 18:00 Кубок")
    await visit(player, "/schedule", "Кубок", "Sign up")
    players = await stage.begin("/sprint 1")
    await stage.play_until("🏆", *players)
    week = (await visit(organiser.user, "/week")).text
    assert "Signed up: 1 — Player" in week and "Matches in the bot: 1 · players: 2" in week


FORMATTED = (
    '🎲 <b>Closed</b> &lt;today&gt;: <a href="https://example.org/?a=1&amp;b=&quot;2">why</a>'
)


@pytest.mark.parametrize(("photos", "command"), [(0, ""), (1, ""), (3, ""), (0, "/announce ")])
async def test_an_announcement_keeps_its_formatting_and_every_photo(
    stage, organiser, player, visit, channel, photos, command
):
    await visit(player, "/reminders", "All")
    await visit(organiser.user, "/announce")
    pictures = [*map(picture, ("red", "green", "blue"))][:photos]
    organiser.user.send_formatted(command + FORMATTED, pictures)
    await stage.wait(10)
    assert texts(organiser.user).count("That is how it will look") == 1
    await stage.tap(organiser.user, "Send")
    for chat in (player.chat, channel):
        sent = chat.messages[-max(photos, 1) :]
        assert [each.photo for each in sent] == (pictures or [None])
        assert (sent[0].text, sent[0].entities) == (
            "🎲 Closed <today>: why",
            [
                {"type": "bold", "offset": 3, "length": 6},
                {
                    "type": "text_link",
                    "offset": 19,
                    "length": 3,
                    "url": 'https://example.org/?a=1&b="2',
                },
            ],
        )
