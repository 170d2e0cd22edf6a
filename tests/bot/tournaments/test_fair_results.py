"""Medals, corrections in a knock-out, latecomers, and changes to an event after its start."""

import json
import re

import pytest

from bot.tournaments import summaries
from bot.tournaments.record import Round
from tests.stage import board, find, labels, texts

FOUR = ("Ann", "Bob", "Cat", "Dan")


async def begin(club, *settings, names=FOUR):
    await club.create("Over the board", *settings)
    users = await club.sign_up(*names)
    await club.publish()
    return users


async def play_out(club):
    await club.finish_round()
    while not (await club.state()).finished_at:
        await club.publish()
        await club.finish_round()


async def meetings(club, name):
    """Whom a player has met, round by round."""
    context = await club.context()
    names = {person: each.name for person, each in context.roster.people.items()}
    me = next(person for person in names if names[person] == name)
    tables = filter(None, (each.pairing_of(me) for each in context.tournament.rounds))
    return [names.get(each.opponent(me)) for each in tables]


def files(chat):
    return [each.document for each in chat.messages if each.document]


async def test_two_absent_finalists_get_no_gold(club):
    await begin(club, "Knock-out")
    await club.finish_round()
    await club.publish()
    await club.tap("1. ", "Both forfeit", "Confirm")
    assert "Nobody is first" in texts(club.chat) and "🥇" not in texts(club.chat)
    assert sorted(place for place, *_ in (await club.records()).values()) == [2, 2, 3, 3]


@pytest.mark.parametrize(
    "system", ["Knock-out", "Swiss, to losses", "Swiss, by rounds", "Round robin"]
)
async def test_an_early_end_with_no_single_leader_gives_no_medals(club, system):
    ann, *_ = await begin(club, system)
    await club.finish_round()
    assert "would be no medals" in (await club.tap("More", "End the tournament")).text
    await club.tap("Confirm")
    assert "no single leader" in texts(club.chat) and "🥇" not in texts(club.chat)
    assert "Your place: 1 of 4. It is shared." in texts(ann)
    assert find(await club.say("/tournaments", ann), "Cup")


async def test_a_semi_final_reversed_after_the_final_reopens_it(club):
    await begin(club, "Knock-out")
    await play_out(club)
    beaten, finalist = await meetings(club, "Ann")
    asked = await club.say(f"{beaten} Ann 7:2")
    assert f"Annulled: Ann 7:0 {finalist}" in asked.text and not find(asked, "Confirm")
    await club.tap("Reopen the later")
    assert [*map(sorted, await club.playing())] == [sorted([beaten, finalist])]
    assert "You are out" in club.users["Ann"].chat.last.text
    assert f"Your opponent: {beaten}" in club.users[finalist].chat.last.text
    await club.say(f"{beaten} {finalist} 7:0")
    assert (await club.records())[beaten] == (1, 2, 0)


async def test_reversing_it_back_restores_the_final(club):
    await begin(club, "Knock-out")
    await play_out(club)
    (beaten, _), before = await meetings(club, "Ann"), await club.records()
    for typed in (f"{beaten} Ann 7:2", f"Ann {beaten} 7:0"):
        await club.say(typed)
        await club.tap("Reopen the later")
    assert await club.records() == before and (await club.state()).finished_at


async def test_or_leaves_the_places_as_played(club):
    await begin(club, "Knock-out")
    await play_out(club)
    (beaten, _), before = await meetings(club, "Ann"), await club.records()
    await club.say(f"{beaten} Ann 7:2")
    await club.tap("Leave the places")
    assert await club.records() == before
    assert re.search(f"Ann;2;7;{beaten}|{beaten};7;2;Ann", files(club.chat)[-1].data.decode())
    assert "Reopen the later matches" in labels(await club.say(f"{beaten} Ann 7:2"))


async def test_taking_back_a_round_that_leaves_one_player_ends_the_tournament(club):
    await begin(club, "Knock-out")
    await club.finish_round()
    await club.publish()
    await club.tap("All results", "Round 1", "2. ", "Both forfeit", "Leave the places")
    await club.tap("More", "Take back", "Confirm")
    assert len((await club.state()).rounds) == 1 and "🥇" in texts(club.chat)


async def test_reopening_keeps_the_matches_that_do_not_depend_on_the_correction(club):
    names = [f"P{letter}" for letter in "ABCDEFGHIJKLMNOP"]
    await club.create("Over the board", "Knock-out")
    await club.add(*names)
    await club.publish()
    await play_out(club)
    beaten, *later = await meetings(club, "PA")
    await club.say(f"{beaten} PA 7:2")
    await club.tap("Reopen the later")
    for opponent in later:
        assert [*map(sorted, await club.playing())] == [sorted([beaten, opponent])]
        await club.say(f"{beaten} {opponent} 7:0")
        if opponent != later[-1]:
            await club.publish()
    assert (await club.records())[beaten] == (1, 4, 0)


async def test_semi_final_losers_are_told_to_stay_for_third_place(club):
    users = await begin(club, "Knock-out", "3rd place")
    await club.finish_round()
    assert sum("Stay for the match for third" in texts(user) for user in users) == 2
    await club.publish()
    final, _ = await club.playing()
    await club.say(f"{final[0]} {final[1]} 7:0")
    assert "told your place" in club.users[final[0]].chat.last.text
    assert [name for name, user in club.users.items() if "You are out" in texts(user)] == [final[1]]


async def test_a_cleared_result_reopens_the_table_and_the_tournament(club):
    ann, bob = await begin(club, "Knock-out", names=FOUR[:2])
    await club.finish_round()
    asked = await club.tap("All results", "1. ", "Clear the result")
    stale = find(asked, "Confirm")
    assert "no longer over" in asked.text
    await club.tap("Confirm")
    assert "is cleared" in bob.chat.last.text and find(ann.chat.last, "I won")
    await club.say("Bob Ann 7:1")
    again = club.organiser.press(asked, stale)
    await club.stage.settle()
    assert "meanwhile" in again.text and (await club.records())["Bob"] == (1, 1, 0)


async def test_return_is_not_offered_to_someone_who_is_out(club):
    ann, *_ = await begin(club, "Losses", "1")
    await club.say("/tournament", ann)
    assert not find(await club.tap("Withdraw from", "Confirm", user=ann), "Return")
    await club.panel()
    assert not find(await club.tap("Players", "Ann"), "Put into the draw")


@pytest.mark.parametrize("system", ["Swiss, to losses", "Round robin"])
async def test_a_latecomer_fills_a_waiting_bye_and_leaves_it_as_it_was(club, system):
    await begin(club, system, names=FOUR[:3])
    before, [playing] = await club.records(), await club.playing()
    [resting] = set(FOUR[:3]) - set(playing)
    await club.add("Eve")
    assert await club.playing() == [playing, [resting, "Eve"]]
    assert "table 2. Your opponent: Eve" in club.users[resting].chat.last.text
    assert (await club.records())["Eve"][1:] == (0, 0)
    await club.tap("Players", "Eve", "Withdraw the player", "Confirm")
    assert await club.records() == before and "Eve" not in club.users[resting].chat.last.text


async def test_byes_take_no_table_numbers(club):
    await begin(club, "Knock-out", names=(*FOUR, "Eve"))
    assert find(await club.panel(), " — ").text.startswith("1. ")
    await club.add("Fay")
    assert [each.table for each in (await club.state()).current.playing] == [1, 2]
    assert "Recorded" in (await club.say("стол 1 7:0")).text


def test_a_round_stored_by_an_earlier_release_keeps_the_table_numbers_of_its_buttons():
    stored = [{"first": 1, "second": None}, {"first": 2, "second": 3}]
    played = Round.model_validate({"id": 1, "number": 1, "pairings": stored})
    assert Round.model_validate_json(played.model_dump_json()).at_table(2).people == [2, 3]


async def test_an_event_is_edited_and_cancelled_after_its_start(stage, club):
    ann, *_ = await begin(club)
    await stage.wait(2 * 3600)
    await club.panel()
    await club.tap("More", "Edit or cancel", "Edit", "Venue")
    await club.say("The small hall")
    await club.tap("Save")
    await stage.wait(5)
    assert (await club.state()).details.venue == "The small hall" and "small hall" in texts(ann)
    await club.tap("Manage", "Cancel", "Confirm")
    await stage.wait(5)
    assert "Cancelled" in ann.chat.last.text and "is cancelled" in (await club.panel()).text
    await club.tap("I won", user=ann)
    assert "is cancelled" in club.press.text
    await club.tap("More", "Edit or cancel", "Undo the cancellation")
    await club.finish_round()


async def test_cancelling_an_online_round_forfeits_nobody(stage, club):
    await club.create("Online", "Sprint")
    await club.begin_online("Ann", "Bob")
    await club.tap("More", "Edit or cancel", "Cancel", "Confirm")
    await stage.wait(600)
    assert len(await club.playing()) == 1 and not (await club.state()).finished_at


async def test_moving_an_online_round_to_another_day_pauses_it_and_says_so(stage, club):
    await club.create("Online", "Sprint")
    users = await club.begin_online("Ann", "Bob")
    await club.tap("More", "Edit or cancel", "Move")
    await club.say("02.03.2027 19:00")
    await club.tap("Save")
    await stage.wait(600)
    assert len(await club.playing()) == 1 and all(
        "paused" in texts(e) for e in (*users, club.second)
    )


async def test_a_no_show_who_is_given_the_match_plays_on(stage, club):
    await club.create("Online", "Sprint", "Match to", "1")
    await club.begin_online(*FOUR)
    (came, absent), others = await club.playing()
    await club.ready(club.users[came])
    await club.say(f"{' '.join(others)} 1:0")
    await club.tap("Confirm")
    await stage.wait(185)
    await stage.wait(35)
    await club.say(f"{absent} {came} 1:0")
    await club.tap("Reopen the later")
    assert await club.playing() == [[absent, others[0]]]
    assert find(board(club.users[absent]), "Ready") and "and has no result" in texts(
        club.users[came]
    )


async def test_a_round_robins_forfeit_against_a_leaver_is_shown_as_one(club):
    await begin(club, "Round robin")
    for _ in range(2):
        await club.finish_round()
        if len((await club.state()).rounds) < 2:
            await club.publish()
    [due] = set(FOUR) - {"Ann", *await meetings(club, "Ann")}
    await club.tap("Players", "Ann", "Withdraw the player", "Confirm")
    await club.publish()
    assert "win by forfeit" in club.users[due].chat.last.text and f"{due} +:− Ann" in texts(
        club.chat
    )
    await club.finish_round()
    assert f";{due};forfeit" in files(club.chat)[-1].data.decode()


async def test_erasing_in_mid_tournament_warns_first_and_tells_the_organisers(club):
    ann, *_ = await begin(club)
    assert "leave the tournament under way" in (await club.say("/forget", ann)).text
    await club.tap("Confirm", user=ann)
    assert "has erased their data" in texts(club.second)


async def test_a_season_is_deleted_only_after_a_question(club):
    for typed in (["Spring", "2027"], ["Spring"]):
        await club.say("/season")
        await club.tap("New season")
        for each in typed:
            await club.say(each)
    assert "Remove the season Spring?" in (await club.tap("Remove this season")).text
    assert "Spring" in (await club.say("/season", club.second)).text
    await club.tap("Confirm")
    assert "not named a season" in (await club.say("/season")).text


async def test_any_correction_after_the_end_sends_a_fresh_spreadsheet_under_its_own_name(club):
    for title in ("Morning", "Evening"):
        await club.create("Over the board", "Knock-out", title=title)
        await club.add("Ann", "Bob")
        await club.publish()
        await club.finish_round()
    await club.say("Ann Bob 7:5")
    await club.tap("Evening", "Confirm")
    for chat in (club.organiser.chat, club.second.chat, club.chat):
        morning, evening, corrected = files(chat)
        assert morning.name != evening.name == corrected.name
        assert b";5;" in corrected.data and b";5;" not in evening.data


async def test_a_tournament_finished_under_older_tie_breaks_keeps_its_places(stage, club):
    ann, *_ = await begin(club, "Round robin", names=FOUR[:3])
    await play_out(club)
    await stage.stop()
    stored = json.loads(await stage.redis.get(key := f"competition:{club.id}"))
    summary = json.loads(await stage.redis.hget(summaries.KEY, club.id))
    summary["places"] = {person: 4 - place for person, place in stored.pop("places").items()}
    stored["podium"] = [[4 - place, person] for place, person in stored["podium"]]
    await stage.redis.set(key, json.dumps(stored))
    await stage.redis.hset(summaries.KEY, club.id, json.dumps(summary))
    await stage.start()
    await club.panel()
    await club.tap("Players", "Ann", "Paid")
    assert [*await club.records()] == ["Cat", "Bob", "Ann"]
    assert "Cup: place 3 of 3" in (await club.say("/me", ann)).text
