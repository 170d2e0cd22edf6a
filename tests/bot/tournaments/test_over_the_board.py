import csv
import re
from io import StringIO

import pytest

from bot.ops.backups import back_up, restore
from tests.stage import find, labels, link_in, opens, texts

GUESTS = ["Арам", "Борис", "Вартан", "Гоар"]


@pytest.fixture
async def four(club):
    """Ann and Bob with Telegram, and two guests, in the first round of a round robin to 5."""
    await club.create("Over the board", "Round robin", "Match to", "5")
    await club.sign_up("Ann", "Bob")
    await club.add("Арам", "Борис")
    await club.publish()
    return club


async def until_paired(club, *names):
    while sorted(names) not in map(sorted, await club.playing()):
        await club.finish_round()
        await club.publish()


async def test_a_weekend_of_nineteen_to_three_losses(stage, club):
    panel = await club.create("Over the board")
    assert "Swiss to 3 losses, over the board\nLong nardy to 7 points" in panel.text
    assert "14 min each, and 8 s" in panel.text
    users = await club.sign_up(*(f"Player{letter}" for letter in "ABCDEFGHIJKLMN"))
    assert (
        "Added (4)" in (await club.add(*(f"{n}. {name}" for n, name in enumerate(GUESTS, 1)))).text
    )
    assert "Expect about 10 rounds" in (await club.panel()).text
    await club.publish()
    assert all("Round 1, table" in user.chat.last.text for user in users)
    [posted] = [m for m in club.chat.messages if "Round 1\n" in m.text]
    assert all(name in posted.text for name in [*GUESTS, *club.users])

    late = stage.telegram.user("Zed")
    await opens(stage, late, find(posted, "Details").url)
    await club.tap("Ask to enter", user=late)
    await club.tap("Admit")
    await club.finish_round()
    assert (await club.records())["Zed"] == (19, 0, 1)

    await club.publish()
    await club.say("/tournament", users[0])
    await club.tap("Withdraw from", "Confirm", user=users[0])
    assert "PlayerA withdraws" in texts(club.organiser)
    wrong = sorted((await club.playing())[0])
    await club.finish_round()
    await club.publish()
    third_round, before = await club.playing(), await club.records()
    asked = await club.say(f"{wrong[0]} {wrong[1]} 3:7")
    assert "later rounds stay as they are" in asked.text and await club.records() == before
    await club.tap("Confirm")
    assert (await club.records())[wrong[1]][1] == before[wrong[1]][1] + 1
    assert await club.playing() == third_round

    while not (await club.state()).finished_at:
        assert "PlayerA" not in str(await club.playing())
        await club.finish_round()
        if not (await club.state()).finished_at:
            await club.publish()
    records, rounds = await club.records(), (await club.state()).rounds
    [champion] = [name for name, (place, *_) in records.items() if place == 1]
    assert {n for n, (*_, losses) in records.items() if losses < 3} == {champion, "PlayerA"}

    card, podium = [m for m in club.chat.messages if m.photo]
    assert "Cup" in card.text
    [standings] = [m for m in club.chat.messages if "Wins–losses" in m.text]
    assert f"🥇 {champion}" in podium.text and f"1. {champion}" in standings.text
    [file] = [m.document for m in club.chat.messages if m.document]
    rows = [*csv.reader(StringIO(file.data.decode("utf-8-sig")), delimiter=";")]
    assert len(rows) == 1 + 19 + 2 + sum(len(each.pairings) for each in rounds)
    assert not [call for call in stage.telegram.calls if call.status == 429]
    await stage.stop()
    stage.time.advance(400 * 24 * 3600)
    await stage.redis.delete(f"tournament:{club.id}")
    await stage.start()
    assert f"Cup: place {records['PlayerB'][0]} of 19" in (await club.say("/me", users[1])).text
    assert (
        f"Your place: {records['PlayerB'][0]}"
        in (await club.tap("My tournaments", "Cup", user=users[1])).text
    )


async def test_one_player_reports_and_the_other_confirms(four):
    ann, bob = four.users.values()
    await until_paired(four, "Ann", "Bob")
    await four.tap("I lost", "5:3", user=ann)
    assert "Ann reports: Bob 5:3 Ann" in bob.chat.last.text and "❓" in (await four.panel()).text
    confirm, asked = find(bob.chat.last, "That is right"), bob.chat.last
    await four.tap("That is right", user=bob)
    assert "Bob 5:3 Ann" in ann.chat.last.text
    again = bob.press(asked, confirm)
    await four.stage.settle()
    assert "already in: Bob 5:3 Ann" in again.text


@pytest.mark.parametrize("answer", ["That is wrong", "another score"])
async def test_a_dispute_goes_to_both_organisers(four, answer):
    ann, bob = four.users.values()
    await until_paired(four, "Ann", "Bob")
    await four.tap("I won", user=bob)
    scores = bob.chat.last
    await four.tap("I won", "5:3", user=ann)
    await (
        four.tap(answer, user=bob)
        if answer == "That is wrong"
        else four.stage.tap(bob, "5:1", scores)
    )
    assert all("disagree" in user.chat.last.text for user in (ann, four.organiser, four.second))
    await four.tap("Table", "Ann 5:3 Bob", user=four.second)
    assert all("Ann 5:3 Bob" in texts(user) for user in (ann, bob))


async def test_a_report_against_a_guest_goes_to_the_organiser(four):
    await until_paired(four, "Ann", "Арам")
    await four.tap("I won", "5:0", user=four.users["Ann"])
    assert "Recorded: Ann 5:0 Арам" in (await four.tap("Table", "Ann 5:0 Арам")).text


async def test_a_result_takes_three_taps_and_a_second_organiser_cannot_overwrite_it(four):
    one, other = (await four.playing())[0]
    for organiser, winner in ((four.organiser, one), (four.second, other)):
        await four.panel(organiser)
        await four.tap(f"{one} — {other}", winner, user=organiser)
    assert f"Recorded: {one} 5:2 {other}" in (await four.tap("5:2")).text
    await four.tap("5:4", user=four.second)
    assert f"entered meanwhile: {one} 5:2" in four.press.text
    assert (await four.records())[one][1:] == (1, 0)


@pytest.mark.parametrize(
    "typed",
    ["Арам Борис 5:3", "борис арам 3-5", "Арам 5 : 3 Бор", "Арам — Борис, 5:3.", "АРАМ-БОРИС 5–3"],
)
async def test_a_result_is_read_however_it_is_typed(club, typed):
    await club.create("Over the board", "Match to", "5")
    await club.add("Арам Петросян", "Семён Борис")
    await club.publish()
    assert "Recorded: Арам Петросян 5:3 Семён Борис" in (await club.say(typed)).text


async def test_a_bad_typed_result_names_its_cause_and_changes_nothing(club):
    await club.create("Over the board", "Round robin", "Match to", "5")
    await club.add("Арам Петросян", "Арам Акопян", "Борис", "Гоар")
    await club.publish()
    (a, b), (c, _) = await club.playing()
    before = await club.state()
    refusals = {
        f"{a} {b} 4:3": "The match is to 5",
        f"{a} {b} 5:5": "The match is to 5",
        f"{a} {b} 55:3": "The match is to 5",
        f"{a} {c} 5:3": "have not been paired",
        "Борис Вартан 5:3": "called «Вартан»",
        "Арам Борис 5:3": "«Арам» fits several people: Арам",
        "Борис 5:3": "two names",
        "стол 3 5:3": "no table 3",
    }
    for typed, cause in refusals.items():
        assert cause in (await club.say(typed)).text, typed
    assert await club.state() == before
    assert "head" in (await club.say("how many from the head with 6-6 first")).text.lower()
    assert f"Recorded: {b} 5:1 {a}" in (await club.say("стол 1 1:5")).text


async def test_a_swap_shows_in_the_preview_and_an_older_preview_cannot_be_published(club):
    await club.create("Over the board")
    await club.add(*GUESTS, "Давид")
    for organiser in (club.second, club.organiser):
        await club.panel(organiser)
        preview = await club.tap("Draw round", user=organiser)
    seated = preview.text.split("1. ")[1].split(" — ")[0]
    resting = next(line for line in preview.text.splitlines() if "a bye" in line).split(":")[0]
    assert f"{seated}: a bye" in (await club.tap("Swap", seated, resting)).text
    await club.tap("Swap")
    assert f"{resting}: a bye" in (await club.say(f"{resting} {seated}")).text
    await club.tap("Publish", user=club.second)
    assert "draw has changed" in club.press.text and not (await club.state()).started
    publish, message = find(club.organiser.chat.last, "Publish"), club.organiser.chat.last
    for _ in range(2):
        club.organiser.press(message, publish)
    await club.stage.settle()
    assert texts(club.chat).count("Round 1\n") == len((await club.state()).rounds) == 1


async def test_only_a_round_that_has_not_begun_can_be_taken_back(four):
    ann = four.users["Ann"]
    old = ann.chat.last
    await four.tap("More", "Take back", "Confirm")
    assert "are withdrawn" in ann.chat.last.text and "are withdrawn" in texts(four.chat)
    assert "taken back" in (await four.stage.tap(ann, "I won", old)).text
    await four.sign_up("Cat")
    await four.publish()
    await four.say(f"{' '.join((await four.playing())[0])} 5:0")
    await four.tap("More", "Take back")
    assert "has begun" in four.press.text and len((await four.state()).players) == 5


async def test_a_correction_brings_back_someone_who_was_put_out_by_mistake(club):
    await club.create("Over the board", "Losses", "1")
    await club.add(*GUESTS)
    await club.publish()
    first, second = sorted((await club.playing())[0])
    await club.finish_round()
    await club.publish()
    await club.finish_round(lambda names: sorted(names, key=first.__ne__))
    assert (await club.state()).finished_at
    asked = await club.say(f"{second} {first} 7:6")
    assert f"Goes out: {first}." in asked.text and f"Is back in: {second}." in asked.text
    await club.tap("Confirm")
    assert (await club.records())[second] == (1, 1, 0)
    assert "have been corrected" in texts(club.chat) and f"🥇 {second}" in texts(club.chat)


async def test_only_those_checked_in_are_paired_and_a_latecomer_fills_a_knock_outs_bye(club):
    await club.create("Over the board", "Knock-out")
    await club.add(*GUESTS)
    await club.panel()
    await club.tap("Players", "Here", *GUESTS[:3], "Paid", "Гоар")
    assert "Entered: 4 · here: 3 · paid: 1" in (await club.panel()).text
    assert "so not paired: Гоар" in (await club.tap("Draw round")).text
    await club.tap("Publish", "Players", "Гоар", "Put into the draw")
    assert len(await club.playing()) == 2
    await club.tap("Back", "Players", "Add")
    assert "no free place" in club.press.text
    await club.panel()
    assert (await club.tap("Standings", "Bracket")).photo


async def test_a_no_show_loses_and_is_placed_last(four):
    one, other = (await four.playing())[0]
    await four.panel()
    assert f"Still in the draw: {other}" in (await four.tap(f"{one} —", one, "By forfeit")).text
    await four.finish_round()
    assert (await four.records())[other][0] == 4


async def test_guests_take_places_and_are_remembered_renamed_and_removed(stage, club):
    await club.create("Over the board")
    await club.say("/schedule")
    await club.tap("Cup", "Manage", "Edit", "Places")
    await club.say("2")
    await club.tap("Save")
    added = await club.add("1) <b>Арам</b>", "", "2.\tБорис,", "- борис")
    assert "Added (2): <b>Арам</b>, Борис." in added.text and "repeats" in added.text
    ann = stage.telegram.user("Ann")
    assert "2 / 2" in (await opens(stage, ann, club.link)).text
    await club.tap("waiting list", user=ann)
    await club.panel()
    await club.tap("Players", "Арам", "Rename")
    assert "already has someone" in (await club.say("БОРИС")).text
    await club.say("Арам")
    await club.tap("Remove", "Confirm")
    assert "1. Ann\n2. Борис" in (await club.tap("Format and players", "Players", user=ann)).text
    await club.create("Over the board", title="Open")
    assert {"Арам", "Борис", "Ann"} <= {*labels(await club.tap("Add"))}
    assert "too long" in (await club.say("Гоар\n" + "я" * 41)).text
    assert not (await club.state()).entrants


async def test_a_season_and_ratings_follow_a_correction_a_joined_account_and_erasure(
    stage, four, tmp_path
):
    await four.say("/season")
    await four.tap("New season")
    await four.say("Spring")
    assert "before the first" in (await four.say("31.05.27 - 01.03.27")).text
    assert "cannot read" in (await four.say("1 марта – 31 мая")).text
    await four.say("с 1 марта 2027 по 31.05.2027")
    for _ in range(2):
        await four.finish_round()
        await four.publish()
    await four.finish_round()
    assert "1. Ann — 3\n2. Bob — 2\n3. Арам — 1\n4. Борис — 0" in (await four.say("/season")).text
    rated = (await four.tap("Rating over")).text
    await four.say("Арам Ann 5:4")
    await four.tap("Confirm")
    assert "1. Ann — 2\n1. Bob — 2\n1. Арам — 2\n4. Борис" in (await four.say("/season")).text
    assert rated != (await four.tap("Rating over")).text
    assert "Nobody here has played" in (await four.say("/top")).text

    await four.panel()
    link = link_in(await four.tap("Players", "Арам", "Join to Telegram"))
    await opens(stage, four.users["Bob"], link)
    await four.tap("That is me", user=four.users["Bob"])
    assert "two people" in four.press.text
    await opens(stage, aram := stage.telegram.user("aram77"), link)
    await four.tap("That is me", user=aram)
    assert "has been used" in (await opens(stage, stage.telegram.user("Other"), link)).text
    await stage.stop()
    await back_up(stage.redis, tmp_path / "backup", stage.time.now())
    await restore(stage.redis, tmp_path / "backup", stage.time.now(), replace=True)
    await stage.start()
    assert "Rating over the board: Long 15" in (await four.say("/me", aram)).text

    await four.say("/forget", aram)
    await four.tap("Confirm", user=aram)
    assert "Арам" not in (await four.say("/season")).text
    assert (await four.records())[""][1] == 2
    for key in await stage.redis.keys("[cr]o[ms]*"):
        assert str(aram.id).encode() not in await stage.redis.dump(key)
    assert "Арам" not in (await stage.redis.get("roster:club")).decode()


async def test_two_hundred_and_fifty_six_fit_every_screen(stage, club):
    await club.create("Over the board", "Knock-out")
    names = [f"Константинопольский Святослав {n:03}" for n in range(256)]
    for start in range(0, 256, 100):
        await club.add(*names[start : start + 100])
    assert "at most 256" in (await club.say("Лишний")).text
    assert find(await opens(stage, stage.telegram.user("Ann"), club.link), "waiting list")
    await club.panel()
    await club.tap("Players", "16 »")
    assert [label for label in labels(await club.say("свят 255")) if "Конст" in label]
    await club.publish()
    [file] = [m.document.data.decode() for m in club.chat.messages if m.document]
    assert file.count("Святослав К.") == 256 and "Святослав К. (256)" in file
    assert "table 128" in (await club.tap("3 »", "128")).text
    for label in ("All results", "Standings"):
        await club.panel()
        await club.tap(label, "»")
    assert (await club.tap("Bracket", "19 »")).photo


async def test_the_standings_message_is_one_and_comes_back_when_deleted_or_asked_for(stage, four):
    def standings():
        return [message for message in four.chat.messages if "Wins–losses" in message.text]

    assert not standings()
    await four.say(f"{' '.join((await four.playing())[0])} 5:0")
    assert re.findall(r"\d–\d", standings()[0].text) == ["1–0", "0–1"]
    four.organiser.delete(*standings())
    await four.finish_round()
    [old] = standings()
    assert "Round 1 is complete" in old.text
    await stage.say(four.users["Ann"], "/standings@nardy_bot", four.chat)
    assert standings() == [four.chat.last] != [old]
    await four.publish()
    assert "Round 2, table" in (await stage.tap(four.users["Ann"], "My match", standings()[0])).text


async def test_a_player_cannot_press_an_organisers_button_or_anothers_result(stage, four):
    ann, before = four.users["Ann"], await four.state()
    report = find(ann.chat.last, "I won")
    panel = await four.panel()
    assert "organisers" in (await forged(stage, ann, find(panel, "More"))).text
    stranger = stage.telegram.user("Stranger")
    assert "not in this tournament" in (await forged(stage, stranger, report)).text
    assert await four.state() == before


async def forged(stage, user, button):
    press = user.press(await stage.say(user, "/id"), button)
    await stage.settle()
    return press
