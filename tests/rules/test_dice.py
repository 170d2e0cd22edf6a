import hmac
from collections import Counter

import pytest

from rules import Dice, Roll


def rolls(seed, count):
    dice = Dice(seed)
    for _ in range(count):
        roll, dice = dice.roll()
        yield roll


def test_a_known_seed_gives_known_rolls():
    # `printf 0:0 | openssl dgst -sha256 -hmac nardy` starts cb 5a; 1:0 gives 05 af, 2:0 62 09.
    assert list(rolls("nardy", 3)) == [(6, 1), (6, 2), (3, 4)]


def test_anyone_with_the_seed_can_work_out_the_rolls():
    for number, roll in enumerate(rolls("зары", 200)):
        digest = hmac.new("зары".encode(), b"%d:0" % number, "sha256").digest()
        assert list(roll) == [byte % 6 + 1 for byte in digest if byte <= 251][:2]


@pytest.mark.parametrize(
    ("seed", "first_bytes", "roll"),
    [
        ("seed-212", [252, 79, 69], (2, 4)),
        ("seed-89", [128, 255, 0], (3, 1)),
        ("seed-150", [251, 155, 84], (6, 6)),
    ],
)
def test_bytes_above_251_are_skipped_because_they_would_favour_low_faces(seed, first_bytes, roll):
    assert list(hmac.digest(seed.encode(), b"0:0", "sha256")[:3]) == first_bytes
    assert Dice(seed).roll()[0] == roll


def test_all_36_rolls_come_about_equally_often():
    counts = Counter(rolls("nardy", 36 * 200))
    assert len(counts) == 36
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert chi_squared < 66.6  # p = 0.001 at 35 degrees of freedom


def test_the_commitment_is_the_sha256_of_the_seed_however_many_rolls_were_made():
    dice = Dice("nardy")
    expected = "783e28b59849da3ff7c4a64ccd204bb537ca0d2b1595ecf9339ae37b411910b7"
    assert dice.commitment == dice.roll()[1].commitment == expected


def test_the_seed_stays_out_of_the_repr():
    assert "secret" not in repr(Dice("secret"))


def test_a_double_is_played_four_times_and_other_rolls_larger_die_first():
    assert Roll(3, 3).dice == (3, 3, 3, 3)
    assert Roll(2, 5).dice == (5, 2)
