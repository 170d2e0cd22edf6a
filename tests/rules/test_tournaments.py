"""Pairing and standings, held against brute force and the published tables."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from statistics import mean

import pytest

from rules.tournaments import (
    Competition,
    Pair,
    Result,
    System,
    expected_rounds,
    next_round,
    standings,
)


def field(size):
    return tuple(str(number) for number in range(1, size + 1))


def after(competition, written):
    """Add rounds written as "1-2 3", winner first and a bye alone; "1-2:5:3" has a score."""
    for line in written.split("|"):
        results = []
        for each in line.split():
            names, *score = each.split(":")
            first, _, second = names.partition("-")
            results.append(Result(Pair(first, second or None), first, (*map(int, score or "00"),)))
        competition = replace(competition, rounds=(*competition.rounds, tuple(results)))
    return competition


def shown(pairs):
    return " ".join("-".join(filter(None, pair)) for pair in pairs)


def places(competition):
    return {each.player: each.place for each in standings(competition)}


def play(competition, random, leaving=0.0):
    """Each state with its next round, at random, down to the last with an empty one."""
    while True:
        yield competition, (pairs := next_round(competition))
        if not pairs:
            return
        results = [Result(pair, random.choice([*filter(None, pair)])) for pair in pairs]
        random.shuffle(results)
        left = {player for player in competition.players if random.random() < leaving}
        rounds = (*competition.rounds, tuple(results))
        competition = replace(competition, rounds=rounds, withdrawn=competition.withdrawn | left)


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        rest = [each for each in players[1:] if each != other]
        yield from ([(players[0], other), *more] for more in all_pairings(rest))


def swiss_costs(competition):
    """Gives a pairing's cost by each aim in order, worked out from the results alone."""
    results = [result for each in competition.rounds for result in each]
    met, table = Counter(frozenset(result.pair) for result in results), places(competition)
    losses = Counter(p for result in results for p in result.players if p != result.winner)

    def cost(pairs):
        matches = [pair for pair in pairs if None not in pair]
        bye = next((a or b for a, b in pairs if None in (a, b)), None)
        return (
            met[frozenset((bye, None))],
            sum(frozenset(pair) in met for pair in matches),
            -table.get(bye, 0),
            sum((losses[a] - losses[b]) ** 2 for a, b in matches),
        )

    return cost


@pytest.mark.parametrize("system", [System.SWISS_LOSSES, System.SWISS_ROUNDS])
@pytest.mark.parametrize("size", range(2, 10))
def test_a_swiss_round_is_the_best_of_all_pairings(system, size):
    for seed in range(4):
        limit = 2 + seed if system is System.SWISS_LOSSES else 7
        start = Competition(system, field(size), limit=limit, seed=seed)
        for state, pairs in play(start, Random(seed), leaving=0.03):
            if pairs:
                playing = [player for pair in pairs for player in pair]
                assert sorted(filter(None, playing)) == sorted(still_in(state))
                assert playing.count(None) == len(still_in(state)) % 2
                cost = swiss_costs(state)
                assert cost(pairs) == min(map(cost, all_pairings(playing)))
        assert len(still_in(state)) < 2 or len(state.rounds) == limit


def still_in(competition):
    losses = Counter(
        p for each in competition.rounds for r in each for p in r.players if p != r.winner
    )
    most = competition.limit if competition.system is System.SWISS_LOSSES else 999
    return [p for p in competition.players if losses[p] < most and p not in competition.withdrawn]


def test_four_players_meet_no_one_twice_in_three_rounds():
    state = after(Competition(System.SWISS_LOSSES, field(4)), "1-2 3-4 | 1-3 2-4")
    assert {frozenset(pair) for pair in next_round(state)} == {frozenset("14"), frozenset("23")}


def test_the_seed_alone_decides_a_draw():
    draws = [next_round(Competition(System.SWISS_ROUNDS, field(12), seed=s)) for s in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_a_late_entrant_takes_a_loss_for_each_round_missed_unless_excused():
    state = after(Competition(System.SWISS_LOSSES, field(3)), "1-2 | 2-1")
    assert {each.player: each.losses for each in standings(state)} == {"1": 1, "2": 1, "3": 2}
    assert standings(replace(state, excused=(frozenset("3"),)))[-1].losses == 1
    assert shown(next_round(after(state, "1-2"))) == "1-2"


def test_berger_tables_for_six():
    rounds = [pairs for _, pairs in play(Competition(System.ROUND_ROBIN, field(6)), Random(1))]
    assert " | ".join(map(shown, rounds[:-1])) == (
        "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1"
    )


@pytest.mark.parametrize("size", range(2, 14))
def test_in_a_round_robin_all_meet_once(size):
    rounds = [pairs for _, pairs in play(Competition(System.ROUND_ROBIN, field(size)), Random(1))]
    met = Counter(frozenset(pair) for pairs in rounds for pair in pairs)
    everyone = [*field(size), *[None] * (size % 2)]
    assert met == Counter(map(frozenset, combinations(everyone, 2)))
    assert len(rounds) - 1 == expected_rounds(System.ROUND_ROBIN, size, 0)


def test_the_seeded_bracket_for_sixteen():
    pairs = next_round(Competition(System.KNOCKOUT, field(16)))
    assert shown(pairs) == "1-16 8-9 4-13 5-12 2-15 7-10 3-14 6-11"


@pytest.mark.parametrize("size", [*range(2, 20), 256])
def test_a_knock_out_has_byes_only_at_first_and_follows_its_bracket(size):
    *played, (end, _) = play(Competition(System.KNOCKOUT, field(size)), Random(size))
    assert len(played) == expected_rounds(System.KNOCKOUT, size, 0)
    byes = [pair.first for _, pairs in played for pair in pairs if pair.second is None]
    assert sorted(map(int, byes)) == [*range(1, 2 ** len(played) - size + 1)]
    for (_, earlier), (_, later) in pairwise(played):
        assert all(pair[k] in earlier[2 * n + k] for n, pair in enumerate(later) for k in (0, 1))
    assert [(each.place, each.losses) for each in standings(end)[:2]] == [(1, 0), (2, 1)]


def test_third_place_is_shared_or_played_for():
    state = after(Competition(System.KNOCKOUT, field(4)), "1-4 2-3")
    assert places(after(state, "2-1")) == {"2": 1, "1": 2, "3": 3, "4": 3}
    state = replace(state, third_place=True)
    assert shown(next_round(state)) == "1-2 4-3"
    assert places(after(state, "4-3 2-1")) == {"2": 1, "1": 2, "4": 3, "3": 4}
    assert next_round(after(state, "4-3 2-1")) == []


def test_a_double_forfeit_or_a_withdrawal_in_a_knock_out_gives_a_bye():
    state = after(Competition(System.KNOCKOUT, field(8)), "4-5 2-7 3-6")
    state = replace(state, rounds=((Result(Pair("1", "8"), None, forfeit=True), *state.rounds[0]),))
    assert shown(next_round(state)) == "4 2-3"
    assert shown(next_round(replace(state, withdrawn=frozenset("4")))) == "2-3"
    assert next_round(after(replace(state, withdrawn=frozenset("4")), "2-3")) == []
    assert places(state)["1"] == places(state)["8"] == 7


def test_a_correction_leaves_a_knock_outs_later_round_as_it_was_played():
    state = after(Competition(System.KNOCKOUT, field(8)), "8-1 4-5 2-7 3-6 | 1-4 3-2")
    assert shown(next_round(state)) == "1-3"


@pytest.mark.parametrize("system", [each for each in System if each is not System.ARENA])
def test_any_tournament_ends_and_never_pairs_a_leaver_or_anyone_twice(system):
    for seed in range(30):
        start = Competition(system, field(2 + seed % 11), third_place=seed % 2, seed=seed)
        for state, pairs in play(start, Random(seed), leaving=0.1):
            playing = [player for pair in pairs for player in pair if player]
            assert len(set(playing)) == len(playing) and not state.withdrawn & set(playing)
            assert len(state.rounds) < 40


def test_places_to_so_many_losses_go_by_round_then_wins_then_buchholz():
    state = Competition(System.SWISS_LOSSES, field(4), limit=1)
    assert places(after(state, "1-2 3-4 | 1-3")) == {"1": 1, "3": 2, "2": 3, "4": 4}


def test_places_after_so_many_rounds_go_by_wins_buchholz_and_their_own_match():
    state = after(Competition(System.SWISS_ROUNDS, field(4)), "1-2 3-4 | 1-3 2-4 | 4-1 2-3")
    assert places(state) == {"1": 1, "2": 2, "3": 3, "4": 4}


def test_places_in_a_round_robin_go_by_wins_the_tied_and_then_points():
    state = Competition(System.ROUND_ROBIN, field(3))
    assert places(after(state, "1 2-3:5:0 | 3 1-2:5:4 | 2 3-1:5:3")) == {"2": 1, "1": 2, "3": 3}
    assert set(places(after(state, "1 2-3 | 3 1-2 | 2 3-1")).values()) == {1}


def test_whoever_played_no_match_is_last():
    state = after(Competition(System.SWISS_ROUNDS, field(3), withdrawn=frozenset("3")), "1-2 3|1-2")
    assert places(state) == {"1": 1, "2": 2, "3": 3}


@pytest.mark.parametrize("size", [4, 19, 64])
def test_the_expected_rounds_to_three_losses_are_within_one_of_the_mean(size):
    start = Competition(System.SWISS_LOSSES, field(size))
    lengths = [len([*play(start, Random(seed))]) - 1 for seed in range(12)]
    assert abs(expected_rounds(System.SWISS_LOSSES, size, 3) - mean(lengths)) <= 1


@pytest.mark.parametrize("system", [System.KNOCKOUT, System.SWISS_LOSSES, System.SWISS_ROUNDS])
def test_a_bye_is_not_placed_below_a_loser(system):
    table = places(after(Competition(system, field(3)), "1 2-3"))
    assert table["1"] < table["3"]


def test_a_finalist_who_withdraws_is_still_second():
    state = Competition(System.KNOCKOUT, field(4), third_place=True, withdrawn=frozenset("1"))
    assert places(after(state, "1-4 2-3 | 2 4-3")) == {"2": 1, "1": 2, "4": 3, "3": 4}


def forfeited(competition, first, second, winner=None):
    """Add a round of one match that was not played."""
    result = Result(Pair(first, second), winner, forfeit=True)
    return replace(competition, rounds=(*competition.rounds, (result,)))


def figures(competition, name):
    return {each.player: getattr(each, name) for each in standings(competition)}


def test_a_sole_leader_gets_the_bye_only_to_spare_a_rematch_or_a_second_bye():
    for seed in range(100):
        start = Competition(System.SWISS_ROUNDS, field(9 + 2 * (seed % 4)), limit=4, seed=seed)
        for state, pairs in play(start, Random(seed)):
            leaders = [player for player, place in places(state).items() if place == 1]
            assert len(leaders) > 1 or Pair(leaders[0], None) not in pairs


def test_a_round_missed_after_withdrawing_is_half_a_win_in_opponents_buchholz():
    state = Competition(System.SWISS_ROUNDS, field(4), withdrawn=frozenset("4"))
    state = after(state, "1-4 2-3 | 1-2 3")
    assert figures(state, "buchholz") == {"1": 1.5, "2": 3, "3": 2, "4": 2}


def test_a_forfeit_and_a_missed_round_are_unplayed_rounds_in_buchholz():
    state = after(Competition(System.SWISS_ROUNDS, field(3), limit=4), "1-2 | 1-3 2 | 3-2 1")
    state = forfeited(state, "1", "2", winner="1")
    assert figures(state, "buchholz") == {
        "1": 1 + 1 + 2 + 2,
        "2": 4 + 1 + 1 + 1,
        "3": 1 + 4 + 1 + 1,
    }


def test_going_out_on_losses_is_no_withdrawal_in_buchholz():
    state = after(Competition(System.SWISS_LOSSES, field(4), limit=1), "1-2 3-4 | 1-3")
    expected = {"1": 1, "2": 2, "3": 2, "4": 1}
    assert figures(state, "buchholz") == expected
    assert figures(replace(state, withdrawn=frozenset("2")), "buchholz") == expected


def test_a_rest_in_a_round_robin_is_no_win():
    state = after(Competition(System.ROUND_ROBIN, field(3)), "1 2-3")
    assert figures(state, "wins") == {"1": 0, "2": 1, "3": 0}


def test_whoever_leaves_a_round_robin_after_half_forfeits_the_rest():
    state = Competition(System.ROUND_ROBIN, field(4), withdrawn=frozenset("4"))
    state = after(state, "4-1 2-3 | 3-4 1-2 | 2 1-3")
    assert figures(state, "wins") == {"1": 2, "2": 2, "3": 1, "4": 1}
    assert figures(state, "losses")["4"] == 2


def test_a_late_entrant_of_a_round_robin_forfeits_to_those_who_rested():
    state = after(Competition(System.ROUND_ROBIN, field(4)), "1 2-3")
    assert (figures(state, "wins")["1"], figures(state, "losses")["4"]) == (1, 1)


@pytest.mark.parametrize("system", [System.KNOCKOUT, System.SWISS_LOSSES])
def test_nobody_is_first_when_both_finalists_forfeit(system):
    state = after(Competition(system, field(4), limit=1), "1-4 2-3")
    assert places(forfeited(state, "1", "2")) == {"1": 2, "2": 2, "3": 3, "4": 3}


def test_a_champion_who_goes_home_before_the_match_for_third_is_first():
    state = Competition(System.KNOCKOUT, field(4), third_place=True, withdrawn=frozenset("1"))
    assert places(after(state, "1-4 2-3 | 1-2 4-3")) == {"1": 1, "2": 2, "4": 3, "3": 4}


def test_a_semi_finals_loser_is_still_in_while_there_is_a_match_for_third():
    state = after(Competition(System.KNOCKOUT, field(4), third_place=True), "1-4 2-3")
    assert all(figures(state, "active").values()) and places(state)["4"] == 3
    assert not figures(replace(state, withdrawn=frozenset("3")), "active")["4"]
    assert not figures(replace(state, third_place=False), "active")["4"]


def test_in_mid_round_a_losers_bye_does_not_lead_those_still_unbeaten():
    state = after(Competition(System.SWISS_LOSSES, field(5)), "1-2 3-4 5")
    playing = [Result(Pair(*pair), None, finished=False) for pair in ("13", "54")]
    state = replace(state, rounds=(*state.rounds, (*playing, Result(Pair("2", None), "2"))))
    assert [*places(state)][:4] == ["1", "3", "5", "2"]
