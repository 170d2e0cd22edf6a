from random import Random

import pytest

from rules.tournaments import Competition, System
from rules.tournaments.arena import FreePlayer, Win, pairs, standings


def met(free):
    return {frozenset(pair) for pair in pairs(free)}


def test_places_go_by_points_then_fewer_losses_and_whoever_has_not_played_is_last():
    wins = [Win("a", "b", 2), Win("b", "c", 1), Win("b", "c", 1), Win("e", "c", 2)]
    table = [(each.player, each.place, each.points) for each in standings("abcde", wins)]
    assert table == [("a", 1, 2), ("e", 1, 2), ("b", 3, 2), ("c", 4, 0), ("d", 5, 0)]


def test_neighbours_in_the_table_meet():
    free = [FreePlayer(name, place) for name, place in zip("abcd", (1, 20, 2, 19), strict=True)]
    assert met(free) == {frozenset("ac"), frozenset("bd")}


def test_two_who_have_just_met_are_split_even_if_the_others_are_neighbours():
    free = [
        FreePlayer("c", 9),
        FreePlayer("d", 10),
        FreePlayer("a", 1, "b"),
        FreePlayer("b", 2, "a"),
    ]
    assert len(games := met(free)) == 2 and frozenset("ab") not in games
    assert not met(free[2:])


def test_whoever_has_waited_longest_is_never_left_out():
    free = [FreePlayer("far", 30), FreePlayer("a", 1), FreePlayer("b", 2)]
    assert met(free) == {frozenset(("far", "a"))}


@pytest.mark.parametrize("size", [3, 4, 7, 200])
def test_all_but_one_at_most_get_an_opponent_and_nobody_their_last(size):
    random, names = Random(size), [str(n) for n in range(size)]
    last = {
        a: b for x, y in zip(names[::2], names[1::2], strict=False) for a, b in ((x, y), (y, x))
    }
    games = pairs([FreePlayer(each, random.randint(1, size), last.get(each)) for each in names])
    assert len({player for game in games for player in game}) == size - size % 2
    assert all(last.get(first) != second for first, second in games)


def test_an_arena_has_no_rounds_to_pair():
    with pytest.raises(ValueError, match="no rounds"):
        Competition(System.ARENA, ("a", "b"))
