"""Who sees whose name."""

import pytest

from bot.links import PageKind
from bot.tournaments.public_names import short_names
from tests.pages import serving_pages
from tests.stage import labels, texts

CHILDREN = ["Пётр Сидоров", "Кузнецова Марина", "Арам Петросян", "Ким Анна Сергеевна"]
SURNAMES = ["Сидоров", "Кузнецова", "Петросян", "Ким"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Пётр Сидоров", "Пётр С."),
        ("Сидоров Пётр", "Пётр С."),
        ("СИДОРОВ Пётр Иванович", "Пётр С."),
        ("Пётр Иванович Сидоров", "Пётр С."),
        ("Сидоров, Пётр", "Пётр С."),
        ("Пётр Сидоров, Химки", "Пётр С."),
        ("Пётр Сидоров (2)", "Пётр С."),
        ("Ильина Марина", "Марина И."),
        ("Бондарь Олег", "Олег Б."),
        ("Сидоров Акакий", "Акакий С."),
        ("Цой Акакий Львович", "Акакий Ц."),
        ("Римская-Корсакова Анна-Мария", "Анна-Мария Р."),
        ("Иванов А.С.", "А. И."),
        ("Пётр С.", "Пётр С."),
        ("Ivanov Fedot", "Fedot I."),
        ("Mary O'Neil", "Mary O."),
        ("Арам", "Арам"),
        ("Игрок 7", "Игрок 7"),
    ],
)
async def test_a_typed_name_is_shortened_whichever_word_comes_first(typed, shown):
    assert await short_names({1: typed}) == {1: shown}


async def test_namesakes_are_told_apart():
    typed = ["Пётр Сидоров", "Пётр Смирнов", "Анна Иванова", "Анна Иванченко", "Ян Ли", "Ян Лу"]
    shown = (await short_names(dict(enumerate(typed)))).values()
    assert [*shown] == ["Пётр Си.", "Пётр См.", "Анна И.", "Анна И. (2)", "Ян Л.", "Ян Л. (2)"]


def everything_in(chat):
    messages = getattr(chat, "chat", chat).messages
    files = [m.document.data.decode() for m in messages if m.document]
    return "\n".join([texts(chat), *files, *(label for m in messages for label in labels(m))])


async def look_around(club, user):
    """Open every screen of the tournament and of the season. Returns all that they showed."""
    seen = []
    for command, *steps in [
        ("/season",),
        ("/season", "Rating over"),
        ("/standings",),
        ("/tournaments", "Cup", "Players"),
        ("/tournaments", "Cup", "Rounds"),
        ("/tournaments", "Cup", "CSV"),
    ]:
        await club.say(command, user)
        await club.tap(*steps, user=user) if steps else None
        seen.append(everything_in(user))
    return "\n".join(seen)


async def test_strangers_see_no_surname_of_those_entered_by_name_and_no_hidden_player(
    stage, club, monkeypatch
):
    drawn = []

    def draw(name):
        drawn.append(name)
        return name

    monkeypatch.setattr("bot.wording.tournament_pictures.printable", draw)
    async with serving_pages(stage) as pages:
        await club.say("/season")
        await club.tap("New season")
        for answer in ("Spring", "2027"):
            await club.say(answer)
        await club.create("Over", "Swiss, by rounds")
        hider, _ = await club.sign_up("Hideous", "Bob Openshaw")
        await club.add(*CHILDREN)
        watcher = await pages.open(stage.app.site.links.url(PageKind.TOURNAMENT, club.id))
        assert "Hideous" in (await watcher.receives("tournament"))["html"]
        await club.say("/privacy", hider)
        await club.tap("Hide me", user=hider)
        await stage.until(lambda: "Hideous" not in watcher.last["tournament"]["html"])
        watcher.raw.clear()
        await club.publish()
        opponents = {a: b for names in await club.playing() for a, b in (names, names[::-1])}
        await club.finish_round()

        private = [*SURNAMES, "Hideous"]
        for name, user in club.users.items():
            seen = await look_around(club, user)
            assert opponents[name] in seen
            known = f"{name} {opponents[name]}"
            assert [each for each in private if each in seen] == [e for e in private if e in known]
        organisers = await look_around(club, club.second)
        assert all(each in organisers for each in private)

        await club.panel()
        await club.tap("More", "End", "Confirm")
        drawn.clear()
        stranger = await look_around(club, stage.telegram.user("Stranger"))
        await stage.say(club.organiser, "/season@nardy_bot", club.chat)
        await stage.until(lambda: "is over" in watcher.last["tournament"]["html"])
        for public in (stranger, everything_in(club.chat), "".join(watcher.raw), " ".join(drawn)):
            assert "Пётр С." in public and "Bob Openshaw" in public
            assert not [each for each in private if each in public]
        assert all(each in club.organiser.chat.last.document.data.decode() for each in private)


async def test_a_typed_name_stays_short_once_it_is_joined_to_telegram(stage, club):
    await club.create("Over")
    await club.add("Пётр Сидоров")
    await club.panel()
    link = (await club.tap("Players", "Пётр", "Join")).text.split()[-1]
    (peter := stage.telegram.user("Petya")).open_link(link)
    await stage.settle()
    await club.tap("That is me", user=peter)
    await club.say("/tournaments", stranger := stage.telegram.user("Stranger"))
    assert "1. Пётр С." in (await club.tap("Cup", "Players", user=stranger)).text
