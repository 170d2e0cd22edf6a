"""What both screens say of a single game, an early exit, a result, and a newcomer's first board."""

import re

import pytest

from tests.bot.web.steps import begin, two_guests
from tests.pages import page_of
from tests.stage import board, find, labels, texts

CALLED_A_MATCH = re.compile(r"(?i)\bmatch\b|матч")


def exits(tab):
    return [each for each in tab.match["menu"] if each["style"] == "danger"]


def words_of(match):
    keys = [key[part] for key in match["menu"] + match["buttons"] for part in ("label", "ask")]
    card = [str(each) for each in (match["card"] or {}).values()]
    return " ".join([match["title"], match["status"], match["note"], *keys, *card])


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("resigned", [False, True])
async def test_a_single_game_is_never_called_a_match(stage, pages, language, resigned):
    users = [stage.telegram.user(name, language_code=language) for name in ("Ann", "Bob")]
    await stage.seat("/sprint 1", *users)
    address, said = page_of(users[0]), [texts(users[0])]
    while "🏆" not in board(users[0]).text:
        if resigned and len(said) > 4:
            tab = await pages.join(users[0])
            assert len(exits(tab)) == 1
            said.append(words_of(tab.match))
            await stage.tap(users[1], "☰")
            assert (
                len([label for label in labels(board(users[1])) if re.search("Resi|Сда", label)])
                == 1
            )
            await stage.tap(users[1], "🏳")
            said.append(board(users[1]).text)
            await stage.tap(users[1], board(users[1]).buttons[0].text)
        else:
            await stage.play_on(*users)
        said += [board(users[0]).text]
    tab = await pages.open(address, users[0])
    await tab.receives("match")
    await tab.send("replay")
    for label in ("☰", "🎞", "⏭"):
        await stage.tap(users[0], label)
    said += [texts(users[0]), words_of(tab.match), tab.last["replay"]["games"][-1][-1]["text"]]
    assert not CALLED_A_MATCH.findall("\n".join(said))


async def test_a_player_is_warned_before_an_early_exit_that_costs_rating(stage, pages):
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    for warning in (
        "will not be rated, since",
        "A third early exit",
        "leaving now is a rated loss",
    ):
        await stage.seat("/short 1", ann, bob)
        tab, last = await pages.join(ann), "now is" in warning
        assert [warning in text for text in (board(ann).text, tab.match["note"])] == [last, last]
        assert "rated loss" not in board(bob).text
        await tab.send("away")
        for user in (ann, bob):
            await stage.tap(user, "Ready", board(user))
        await tab.sees(lambda match: match["actor"])
        assert warning in exits(tab)[0]["ask"]
        assert warning in (await stage.say(ann, "/resign")).text
        await stage.tap(ann, "Confirm")
        assert ("Rating:" in board(ann).text) is last
    await stage.begin("/short 1", ann, bob)
    for _ in range(6):
        await stage.play_on(ann, bob)
    assert "rated" not in (await stage.say(ann, "/resign")).text


async def test_a_replay_ends_with_the_resignation_and_the_score_after_it(stage, pages):
    loser, winner = await stage.begin("/sprint 5")
    address = page_of(loser)
    await stage.resign(loser, "koks")
    await stage.play_on(loser), await stage.play_on(winner)
    await stage.resign(winner)
    tab = await pages.open(address, loser)
    await tab.receives("match")
    await tab.send("replay")
    first, last = (game[-1] for game in tab.last["replay"]["games"])
    assert sorted(first["score"].values()) == [0, 3] and first["score"] == last["score"]
    assert f"{loser.first_name} resigns the game.\nKoks!" in first["text"]
    assert f"🏆 {loser.first_name} wins the match.\n{winner.first_name} resigns." in last["text"]
    for label in ("More", "Replay", "⏭"):
        await stage.tap(loser, label)
    assert first["text"] in loser.chat.last.text


async def test_the_list_names_the_winner_of_a_game_that_ended_early(stage, pages):
    host, guest = await two_guests(pages)
    tabs = await begin(host, guest)
    for tab in tabs * 2:
        await tab.sees(lambda match: match["actor"] == match["seat"])
        await tab.move()
    await next(tab for tab in tabs if tab.match["seat"] == "black").send(
        "say", value="resign_match"
    )
    for visitor, outcome in ((host, "Won"), (guest, "Lost")):
        await visitor.open("/app/history")
        assert "Gia resigns. 🏆 Hosta wins." in visitor.text and outcome in visitor.text


async def test_a_newcomers_first_game_leads_to_the_page_and_the_chat_is_one_tap_away(stage, pages):
    ann, bob = await stage.seat("/sprint 1")
    *_, [ready], [page] = board(ann).keyboard
    assert (ready.text, ready.style, page.style) == ("✅ Ready", None, "success") and page.web_app
    link = (await pages.join(ann)).match["chat"]
    earlier = board(ann)
    ann.open_link(link)
    await stage.settle()
    assert board(ann) is not earlier and find(board(ann), "Ready")
    await stage.play_until("🏆", ann, bob)
    await stage.seat("/sprint 1", ann, bob)
    assert [(key.text, key.style) for key in board(ann).keyboard[-1]] == [("✅ Ready", "success")]
