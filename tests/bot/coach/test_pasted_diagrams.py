"""An ID that is pasted with all that its program copies beside it."""

import pytest

from bot.coach.pasted_ids import PASTED, read
from bot.storage import Transaction
from bot.users import Player
from rules import Roll, Variant
from tests.rules.test_gnubg import gnubg

XG = """XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:3:0:5:10

X:Long John   O:Sprinter 21
Score is X:1 O:3 5 pt.(s) match.
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 | X           O    |   | O              X |
 | X           O    |   | O              X |
 | X           O    |   | O                |
 | X                |   | O                |
 | X                |   | O                |
 |                  |BAR|                  |
 | O                |   | X                |
 | O                |   | X                |
 | O           X    |   | X                |
 | O           X    |   | X              O |
 | O           X    |   | X              O |
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
Pip count  X: 167  O: 167 X-O: 1-3/5
Cube: 1
X on roll, cube action

Analyzed in 4-ply
Player Winning Chances:   52.63% (G:14.55% B:0.61%)
Opponent Winning Chances: 47.37% (G:11.43% B:0.51%)

Cubeful Equities:
       No double:     +0.216
       Double/Take:   +0.135 (-0.081)

Best Cube action: No double / Take
Too long a wait for 6-6, and 54 is worse

eXtreme Gammon Version: 2.11, MET: Kazaross XG2"""


@pytest.fixture
def understood(store):
    async def game_and_dice(text):
        player = Player(id=1, name="Anna")
        situation = await read(Transaction(store), player, text, PASTED.search(text)[0])
        return situation.variant, situation.roll

    return game_and_dice


async def check_with_no_dice(understood, text):
    assert await understood(text) == (Variant.SHORT, None), text
    for typed in (f"6-3\n{text}", f"{text}\nа если 63?", f"{text} 6-3", f"6-3 {text}"):
        assert await understood(typed) == (Variant.SHORT, Roll(6, 3)), typed


async def test_nothing_that_xg_copies_is_taken_for_dice_or_a_game_wherever_it_is_cut(understood):
    rows = XG.splitlines()
    for cut in range(1, len(rows) + 1):
        # A comment with nothing after it cannot be told from the sender's own words.
        if "Too long" not in "".join(rows[max(cut - 2, 0) : cut]):
            await check_with_no_dice(understood, "\n".join(rows[:cut]))
    await check_with_no_dice(understood, rows[0] + XG.removeprefix(rows[0]).replace("--", "—"))
    assert await understood(XG.replace("\n\n", "\n5-2\n", 1)) == (Variant.SHORT, Roll(5, 2))
    assert (await understood(XG.replace("on roll, cube action", "to play 42")))[1] == Roll(4, 2)


async def test_nor_is_anything_that_gnubg_copies(understood, tmp_path):
    names = [f"set player {n} {each}" for n in (0, 1) for each in ("human", f"name Long_{n}")]
    names[1] = "set player 0 name Sprint"
    said = gnubg(
        tmp_path,
        *(*names, "new match 15", "set score 12 11", "set turn 1", "show version", "show board"),
        *("hint", "export position text cube.txt"),
        *("set dice 5 2", "hint", "export position text play.txt"),
    )
    shown = said[: said.index("Proper cube action")]
    await check_with_no_dice(understood, shown[shown.rindex(" GNU Backgammon  Position ID") :])
    cube, play = ((tmp_path / f"{name}.txt").read_text().strip() for name in ("cube", "play"))
    await check_with_no_dice(understood, cube)
    assert await understood(f"{cube}\n{play}") == (Variant.SHORT, None)
    no_match_id = "\n".join(row for row in play.splitlines() if "Match ID" not in row)
    for text in (play, no_match_id):
        assert await understood(text) == (Variant.SHORT, Roll(5, 2))


async def test_the_chat_answers_a_diagram_with_no_dice_about_the_cube(stage):
    user = stage.telegram.user("Host")
    answer = (await stage.say(user, XG)).text
    assert answer.startswith("Short nardy\n") and "If doubled" in answer
    assert (await stage.say(user, f"{XG}\n3-1")).text.startswith("Short nardy · 3-1")


async def test_a_play_or_a_chance_typed_beside_an_id_is_not_dice(understood):
    assert await understood(f"{XG.split()[0]} is 24/13 really 55%?") == (Variant.SHORT, None)
