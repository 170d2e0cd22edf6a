"""Results as organisers type them."""

from pathlib import Path

import pytest

from tests.stage import labels

WORDS = (Path(__file__).with_name("cases") / "result-words.txt").read_text()
FORMS = [
    *WORDS.splitlines(),
    WORDS,
    "Борис проиграл Араму 3:7",
    "борис уступил араму со счётом 7-3",
    "Петросян обыграл Сомова, 7:3",
    "Арам победил 7:3 Бориса",
    "Стол 1: Арам - Борис 7:3",
    "Тур 1\n1️⃣ Сомов 3:7 Петросян",
    "Арам - Борис 7:3 (марс)",
    "7:3 Арам Борис",
    "Арам 7 Борис 3",
    "Борис\tАрам\t3\t7",
    "Петросян выиграл 7:3",
    "Борис проиграл 3:7",
    "стол 1: Петросян 7-3",
    "1 стол Борис 3:7",
    "Петросян beat Сомов 7-3",
]


async def begin(club, *settings, names):
    await club.create("Over the board", *settings)
    await club.add(*names)
    await club.publish()


async def test_each_form_means_that_aram_beat_boris(club):
    await begin(club, names=["Арам Петросян", "Борис Сомов"])
    for typed in FORMS:
        assert "Арам Петросян 7:3 Борис Сомов" in (await club.say(typed)).text, typed
        assert (await club.records())["Арам Петросян"] == (1, 1, 0), typed
        await club.tap("All results", "1. ", "Clear the result", "Confirm")
        assert len(await club.playing()) == 1


@pytest.mark.parametrize(
    ("typed", "loser"),
    [("Вера выиграла у Сомова 7:0", "Сомов"), ("Вера выиграла у Сомовой 7:0", "Сомова")],
)
async def test_a_declined_name_is_not_taken_for_a_womans(club, typed, loser):
    await begin(club, "Round robin", names=["Вера", "Сомов", "Сомова"])
    while sorted(["Вера", loser]) not in map(sorted, await club.playing()):
        await club.say("стол 1 7:5")
        await club.publish()
    assert f"Recorded: Вера 7:0 {loser}\n" in (await club.say(typed)).text


async def test_a_verb_that_fits_only_the_second_name_records_nobody_as_the_winner(club):
    await begin(club, names=["Шевченко Иван", "Белых Вера"])
    for typed in ("Белых победил Шевченко 7:2", "Шевченко обыграла Белых 7:1"):
        answer = (await club.say(typed)).text
        assert "cannot tell who won" in answer and "«table 2 7:3»" in answer
    assert "Recorded: Белых Вера 7:1" in (await club.say("Белых обыграла Шевченко 7:1")).text


@pytest.mark.parametrize("typed", ["стол 1: 7-3", "1 стол 7:3", "1. 7:3", "1 7:3", "№1 7:3"])
async def test_a_table_is_named_in_several_ways(club, typed):
    await begin(club, names=["Ann", "Bob"])
    [(first, second)] = await club.playing()
    assert f"Recorded: {first} 7:3 {second}" in (await club.say(typed)).text


@pytest.mark.parametrize("typed", ["Ann Bob +:-", "Bob −:+ Ann"])
async def test_a_forfeit_is_typed_as_it_is_shown(club, typed):
    await begin(club, names=["Ann", "Bob"])
    assert "Recorded: Ann +:− Bob" in (await club.say(typed)).text


@pytest.mark.parametrize("between", ["\n", "; ", ", "])
async def test_several_results_are_taken_together(club, between):
    await begin(club, names=["Ann", "Bob", "Cat", "Dan"])
    typed = between.join(f"{one} {other} 7:1" for one, other in await club.playing())
    assert "Recorded: 2" in (await club.say(typed)).text and not await club.playing()


async def test_among_several_a_bad_line_is_named_and_a_correction_is_asked_about(club):
    await begin(club, names=["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"])
    (a, b), (c, d), (e, f), (g, h) = await club.playing()
    await club.say(f"{a} {b} 7:0")
    typed = f"{b} {a} 7:2\n{c} {d} 7:1\n{e} {f} 6:1\n{g} {h} 7:1\n{g} {h} 1:7\nthat is all"
    answer = await club.say(typed)
    assert f"Recorded: 1\n{c} 7:1 {d}" in answer.text and "Not recorded: 4" in answer.text
    assert all(why in answer.text for why in ("The match is to 7", "two different", "no score"))
    assert await club.playing() == [[e, f], [g, h]] and (await club.records())[a][1] == 1
    await club.tap(f"Correct round 1: {b} 7:2 {a}", "Confirm")
    assert (await club.records())[b][1] == 1


async def test_a_correction_is_not_recorded_as_the_same_pairs_rematch(club):
    await begin(club, names=["Ann", "Bob"])
    await club.say("Ann Bob 7:3")
    await club.publish()
    asked = await club.say("Bob Ann 7:3")
    assert labels(asked)[:2] == ["Correct round 1: Bob 7:3 Ann", "Round 2: Bob 7:3 Ann"]
    await club.tap("Correct round 1", "Confirm")
    assert (await club.records())["Bob"] == (1, 1, 0) and len(await club.playing()) == 1
    assert "Recorded" in (await club.say("round 2 Ann Bob 7:5")).text
    assert (await club.records())["Ann"][1:] == (1, 1)
