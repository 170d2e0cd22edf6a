"""GNU Backgammon as an outside judge of match files and position IDs."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from rules import BySeat, Call, Ending, Variant
from rules.ids import format_gnu_id, format_xgid, parse_id
from rules.mat_reader import read_match
from rules.matfile import roll_digits
from tests.command import PATIENCE
from tests.rules.matches import exported, played

GNUBG = shutil.which("gnubg") or "/usr/games/gnubg"
AWKWARD = [
    ("Аня", "Аня"),
    ("a : 3", "b;c # d"),
    ("Game 1", "Wins 2 points"),
    ("5 point match", "1) 31: 8/5"),
    ("Щ" * 24, "Щ" * 23 + "я"),
    ("🎲", '"]'),
    ("0", "both"),
    ("%s %n", "Doubles"),
    ("X, 1500", "Y (Z)"),
]


def gnubg(folder, *commands):
    script = ["set confirm new off", "set display off", "set automatic game off", *commands, ""]
    return subprocess.run(
        [GNUBG, "--tty", "--quiet", "--no-rc"],
        input="\n".join(script).encode(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env={"HOME": str(folder), "LANG": "C.UTF-8"},
        timeout=PATIENCE,
        check=True,
    ).stdout.decode()


@pytest.mark.parametrize(("variant", "count"), [(Variant.SHORT, 54), (Variant.SPRINT, 18)])
def test_gnubg_imports_matches_without_a_warning_and_reaches_our_score(tmp_path, variant, count):
    commands = []
    for number in range(count):
        names = BySeat(*AWKWARD[number % len(AWKWARD)])
        (tmp_path / f"{number}.mat").write_text(exported(variant, number, names))
        commands += [f"import mat {number}.mat", "show score", f"export match mat {number}.out"]
    said = gnubg(tmp_path, *commands)
    assert not re.findall(r"(?im)^.*(?:warning|invalid|illegal|unrecog|error|cannot).*", said)
    scores = re.findall(r"The score \(after \d+ games?\) is: .* (\d+), .* (\d+) \(match to", said)
    ours = [played(variant, number) for number in range(count)]
    assert [(int(a), int(b)) for a, b in scores] == [match.score.values() for match, _ in ours]
    for number, (_, record) in enumerate(ours):
        plays = re.findall(r"(?<= )([1-6][1-6]): \w+/", (tmp_path / f"{number}.out").read_text())
        events = [entry.event for game in record.games for entry in game.entries]
        assert plays == [roll_digits(e.roll) for e in events if getattr(e, "steps", None)], number


def test_those_matches_hold_every_kind_of_ending():
    records = [played(Variant.SHORT, number)[1] for number in range(54)]
    games = [game for record in records for game in record.games]
    assert {record.result.ending for record in records} | {
        game.result.ending for game in games if game.result
    } == set(Ending)
    assert any(game.start.crawford for game in games) and any(game.unplayed for game in games)
    calls = {getattr(entry.event, "call", None) for game in games for entry in game.entries}
    assert calls == {None, Call.DOUBLE, Call.TAKE, Call.PASS}


def test_gnubg_reads_our_xgids_as_our_gnu_ids(tmp_path):
    games = [game for n in range(1, 30) if n % 7 for game in played(Variant.SHORT, n)[1].games]
    situations = [entry.before for game in games for entry in game.entries[3::17]]
    situations = [each for each in situations if not each.doubled]
    said = gnubg(tmp_path, *(f"set xgid {format_xgid(s)}\nshow score" for s in situations))
    assert len(situations) > 100
    # It shows a few boards on the way to each position, and may then swap the players.
    for each, shown in zip(situations, said.split("The score")[:-1], strict=True):
        ids = re.findall(r"Position ID: (\S+)\s.*?Match ID *: (\S+)", shown, re.DOTALL)
        assert tuple(format_gnu_id(each).split(":")) in ids
    for each in situations:
        ordered = replace(each, roll=each.roll and type(each.roll)(*sorted(each.roll)[::-1]))
        assert parse_id(format_xgid(each)) == parse_id(format_gnu_id(each)) == ordered


def self_play(length, seed, noise=0.05):
    """The commands with which GNU Backgammon plays a match against itself, and writes it."""
    settings = [
        f"set player {player} {setting}"
        for player in (0, 1)
        for setting in (
            "gnubg",
            *(
                f"{decision} evaluation {how}"
                for decision in ("chequerplay", "cubedecision")
                for how in ("plies 0", f"noise {noise / (1 + player)}")
            ),
        )
    ]
    play = ["set automatic game on", f"set seed {seed}", f"new match {length}"]
    return [*settings, *play, f"export match mat {seed}.mat"]


def test_the_matches_that_gnubg_plays_and_writes_are_read_whole(tmp_path):
    lengths = dict(enumerate((1, 3, 5, 7)))
    gnubg(tmp_path, *(each for seed, length in lengths.items() for each in self_play(length, seed)))
    for seed, length in lengths.items():
        file = read_match(text := (tmp_path / f"{seed}.mat").read_text())
        assert (file.variant, file.length) == (Variant.SHORT, length)
        assert len(file.games) == text.count(" Game ") > 0
        assert sum(map(len, file.games)) == len(re.findall(r"\d\d:|Doubles|Takes|Drops", text))
