import re

import pytest

from bot.cli import main
from rules.ids import parse_id
from tests.stage import board, find, labels, opens, texts


@pytest.fixture
def people(stage):
    return stage.telegram.user("Anna", username="anna_k"), stage.telegram.user("Boris")


async def short_match(stage, winner, loser, command="/sprint"):
    """Both move, and then one resigns."""
    players = await stage.begin(command, winner, loser)
    moved = set()
    while len(moved) < 2:
        asked = [player for player in players if find(board(player), "→")]
        await stage.play_on(*players)
        if not (await stage.table(winner)).draft:
            moved.update(asked)
    await stage.resign(loser)


async def join_club(stage, *people):
    """Asking for /top in a club's group puts a player on its list, and so on the club's."""
    group = stage.telegram.group("Club", people, admins=people)
    await stage.say(people[0], "/subscribe@nardy_bot", group)
    for user in people:
        await stage.say(user, "/top@nardy_bot", group)


async def everything_stored(redis):
    read = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"stream": redis.xrange,
    }
    return {key.decode(): str(await read[await redis.type(key)](key)) for key in await redis.keys()}


async def test_a_result_moves_both_ratings_and_shows_in_me_and_top(stage, people):
    anna, boris = people
    await short_match(stage, anna, boris)
    assert "⚪ 1517 (+17) · ⚫ 1483 (-17)" in board(boris).text
    me = await stage.say(anna, "/me")
    assert me.photo and "Sprint: 1517\nWins: 1 of 1" in me.text and "Boris — 1:0" in me.text
    await join_club(stage, *people)
    assert "1. Anna — 1517\n2. Boris — 1483" in (await stage.say(boris, "/top")).text
    await stage.tap(boris, "Long")
    assert "Nobody here has played" in boris.chat.last.text


async def test_marses_and_kokses_are_counted(stage, people):
    anna, boris = await stage.begin("/sprint 3", *people)
    for player in (anna, boris):
        if find(board(player), "Roll"):
            await stage.tap(player, "Roll")
        await stage.tap(player, "→")
    await stage.resign(boris, "koks")
    assert "0 marses · 1 koks" in (await stage.say(anna, "/me")).text


async def test_a_result_counts_once_through_repeats_and_a_crash(stage, people):
    anna, boris = people
    players = await stage.begin("/sprint", anna, boris)
    for _ in range(6):
        await stage.play_on(*players)
    for label in ("☰", "Resign match"):
        await stage.tap(boris, label)
    confirm = find(board(boris), "Confirm")
    async with stage.slow_edit(anna) as hold:
        press = boris.press(board(boris), confirm)
        await hold.reached()
        await stage.stop()
        stage.telegram.redeliver(press.update_id)
        boris.press(board(boris), confirm)
        await stage.start()
    assert "Sprint: 1517\nWins: 1 of 1" in (await stage.say(anna, "/me")).text


async def test_friendly_and_abandoned_matches_are_kept_but_not_rated(stage, people):
    anna, boris = people
    await short_match(stage, anna, boris, "/sprint 3 без рейтинга")
    mover, other = await stage.begin("/sprint", anna, boris)
    await stage.tap(mover, "→")
    await stage.wait(200)
    assert "ran out of time" in board(other).text and "Rating" not in texts(anna)
    assert "Sprint\nWins: 1 of 1" in (await stage.say(anna, "/me")).text
    assert sum("Boris" in label for label in labels(await stage.say(anna, "/history"))) == 2


async def test_history_is_paged_latest_first(stage, people):
    for number in range(9):
        rival = stage.telegram.user(f"Rival {number}")
        await stage.begin("/sprint", people[0], rival)
        await stage.resign(rival)
    page = await stage.say(people[0], "/history")
    assert labels(page)[0] == "➖ 01.03 Sprint not played · Rival 8"
    await stage.tap(people[0], "2 ›", page)
    assert labels(page)[:2] == ["➖ 01.03 Sprint not played · Rival 0", "‹ 1"]


async def test_a_whole_match_is_replayed_exported_and_verified_long_after(
    stage, people, tmp_path, capsys
):
    anna, boris = await stage.seat("/sprint", *people)
    [sealed] = await stage.fair_dice(boris)
    await stage.tap(boris, "phrase")
    assert "1 to 64" in (await stage.say(boris, "x" * 65)).text
    await stage.say(boris, "ни  пуха <b>")
    assert "ни пуха <b>" in board(anna).text
    assert await stage.fair_dice(boris) and not find(boris.chat.last, "phrase")
    await stage.play_until("🏆", anna, boris)
    await stage.redis.delete(*await stage.redis.keys("table:*"), *await stage.redis.keys("log:*"))

    await stage.tap(anna, "More", board(anna))
    await stage.tap(anna, "Check the dice")
    check = anna.chat.last.text
    assert all(part in check for part in (sealed, stage.seed, "Boris: ни пуха <b>"))
    counts = [list(map(int, pair)) for pair in re.findall(r"(?m) +(\d+) +(\d+)$", check)]
    assert [sum(row[side] for row in counts[-6:]) for side in (0, 1)] == [2 * n for n in counts[0]]

    await stage.say(anna, "/history")
    for label in ("Boris", "Replay"):
        await stage.tap(anna, label)
    replay, seen = anna.chat.last, []
    while not seen or seen[-1] != replay.text:
        seen.append(replay.text)
        xgid, game = replay.text.splitlines()[-1].split()
        assert parse_id(xgid) and game == "Sprint"
        await stage.tap(anna, "▶️", replay)
    openings = sum(text.splitlines()[0].split()[-1].startswith("0/") for text in seen)
    assert sum("🎲" in text for text in seen) == sum(counts[0]) + openings and "🏆" in seen[-1]

    file = tmp_path / "match.mat"
    file.write_bytes((await stage.say(anna, "/export")).document.data)
    assert main(["verify", str(file)]) == 0 and sealed in capsys.readouterr().out
    file.write_text(file.read_text().replace("пуха", "пера"), encoding="utf-16")
    assert main(["verify", str(file)]) == 1 and "line 10" in capsys.readouterr().out


async def test_a_phrase_that_comes_after_the_first_roll_is_refused(stage, people):
    anna, boris = await stage.seat("/sprint", *people)
    await stage.fair_dice(anna)
    await stage.tap(anna, "phrase")
    for player in people:
        await stage.tap(player, "Ready")
    assert "too late" in (await stage.say(anna, "luck")).text
    assert not any((await stage.table(boris)).match.dice.phrases.values())


async def test_a_group_has_its_own_top_and_its_buttons_lead_to_private(stage, people):
    anna, boris = people
    outsiders = stage.telegram.user("Vera"), stage.telegram.user("Gleb")
    await short_match(stage, *outsiders)
    group = stage.telegram.group("Club", people, supergroup=False)
    await stage.tap(boris, "Accept", await stage.say(anna, "/sprint@nardy_bot", group))
    await opens(stage, anna, (await stage.tap(anna, "Fair dice", board(group))).url)
    await stage.tap(anna, "phrase")
    await stage.say(anna, "luck")
    assert "luck" in board(group).text
    for label in ("Ready", *["Roll", "→"] * 3):
        for player in people:
            if find(board(group), label):
                await stage.tap(player, label, board(group))
    for label in ("☰", "Resign match", "Confirm"):
        await stage.tap(boris, label, board(group))
    await stage.tap(outsiders[0], "More", board(group))
    assert "two players" in (await stage.tap(outsiders[0], ".mat", board(group))).text
    boris.open_link((await stage.tap(boris, ".mat", board(group))).url)
    supergroup = group.migrate()
    await stage.settle()
    assert boris.chat.last.document
    top = (await stage.say(anna, "/top@nardy_bot", supergroup)).text
    assert "Anna" in top and "Boris" in top and "Vera" not in top
    assert "Vera" in (await stage.say(outsiders[0], "/top@nardy_bot", supergroup)).text


async def test_a_player_can_stay_out_of_top(stage, people):
    anna, boris = people
    await stage.say(anna, "/privacy")
    await stage.tap(anna, "Hide me")
    await short_match(stage, anna, boris)
    await join_club(stage, *people)
    assert "Anna" not in (await stage.say(boris, "/top")).text
    await stage.tap(anna, "Show me")
    assert "1. Anna" in (await stage.say(boris, "/top")).text


async def test_forget_leaves_no_trace_and_the_opponent_keeps_the_matches(stage, people):
    anna, boris = people
    await short_match(stage, anna, boris)
    await join_club(stage, *people)
    await stage.begin("/long", boris, anna)
    for user, taps in (
        (boris, ["Recent", "Anna"]),
        (anna, ["Recent", "Boris"]),
        (anna, ["search"]),
    ):
        await stage.say(user, "/play")
        for label in taps:
            await stage.tap(user, label)
    await stage.say(anna, "/lobby")
    for label in ("Show me as free", "Tell me", "Long"):
        await stage.tap(anna, label)
    await stage.say(anna, "/reminders")
    await stage.tap(anna, "All")
    question = await stage.say(anna, "/forget")
    assert "resigned: 1" in question.text
    await stage.say(anna, "/help")
    assert "no longer works" in (await stage.tap(anna, "Confirm", question)).text
    await stage.tap(anna, "Confirm", await stage.say(anna, "/forget"))
    await stage.wait(2)  # the farewell's chat leaves the outbox at its next look

    for key, value in (await everything_stored(stage.redis)).items():
        if not key.startswith(("flood:", "pace:", "card:")):
            assert not re.search(f"Anna|anna_k|{anna.id}", key + value), key
    assert "Deleted player resigns" in board(boris).text and "👉" not in texts(anna)
    assert "no finished" in (await stage.say(anna, "/history")).text
    history = await stage.say(boris, "/history")
    assert [label.split(" · ")[-1] for label in labels(history)[:2]] == ["Deleted player"] * 2
    assert b"Anna" not in (await stage.say(boris, "/export")).document.data
    assert "Anna" not in (await stage.say(boris, "/top")).text


def test_nardy_position_converts_ids_and_names_a_bad_one(capsys):
    assert main(["position", "4HPwATDgc/ABMA:MIGqABAAAAAE"]) == 0
    assert "XGID=-b----E-C---eE---c-e----B-:0:0:-1:52:0:1:0:5:6" in capsys.readouterr().out
    assert main(["position", "nonsense"]) == 1


async def test_the_clubs_top_is_for_those_who_have_taken_part_also_in_older_data(stage, people):
    anna, boris = people
    await short_match(stage, anna, boris)
    await stage.stop()
    await stage.start(admins={anna.id})
    await stage.say(anna, "/event завтра в 19 Cup")
    await stage.tap(anna, "Save")
    await stage.tap(anna, "Sign up")
    assert "1. Anna — 1517\n\nThis list is for" in (await stage.say(boris, "/top")).text

    await stage.stop()
    for key in await stage.redis.keys("player:*") + await stage.redis.keys("career:*"):
        await stage.redis.set(key, re.sub(rb'"in_club":\w+,', b"", await stage.redis.get(key)))
        if key.startswith(b"career"):
            await stage.redis.zadd("top:sprint", {key.partition(b":")[2]: 1500})
    await stage.redis.delete("club:members")
    await stage.start()
    assert "1. Anna — 1517\n\nThis list is for" in (await stage.say(boris, "/top")).text
