import json
from pathlib import Path

import pytest

from rules import LegalPlays, Roll, Variant, format_side, parse_position

CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}:{number}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
]


def test_every_variant_has_cases():
    assert {case.values[0]["game"] for case in CASES} == set(Variant)


@pytest.mark.parametrize("case", CASES)
def test_the_plays_reach_each_known_result_once(case):
    variant = Variant(case["game"])
    position = parse_position(variant, case["mine"], case["theirs"])
    plays = LegalPlays(variant, position, Roll(*case["dice"])).plays
    results = [[format_side(side) for side in play.result] for play in plays]
    assert sorted(results) == sorted(case["results"]), case.get("why")
