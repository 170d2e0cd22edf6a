"""Goes through the screens, and looks at what a second tap in the same place would press."""

import re
from random import Random

import pytest

from tests.stage import board, find, link_in

REGRETTED = re.compile(
    r"Ready|Next game|Roll|^Double|^Take$|^Pass|Accept|Play on|Decline|Mute this|Confirm|Rematch"
    r"|^(✖️ )?Cancel$|Replay my move|Sign up|Withdraw$|waiting list|Save|Discard|Send|Publish"
    r"|^\d:\d$|That is (right|wrong)|By forfeit|Pause|Resume|Open check-in|Do not offer|luck"
    r"|Start a search|· with a clock|meanwhile|Join$"
)
ASKS_FIRST = ("org:cancel:", "tn:leave:")
AVOIDED = ("forget", "lang:", "set:language", "rv:", "go:puzzle", "more:")


def under_the_finger(before, key, after):
    """The buttons of `after` that overlap the key's place in `before`, counted from the bottom."""
    up, row = next((n, row) for n, row in enumerate(reversed(before)) if key in row)
    left, right = row.index(key) / len(row), (row.index(key) + 1) / len(row)
    there = after[~up] if up < len(after) else []
    return [
        k for n, k in enumerate(there) if n / len(there) < right and (n + 1) / len(there) > left
    ]


def is_regretted(key, pressed):
    if key.data in (None, pressed.data) or key.data.startswith(ASKS_FIRST):
        return False
    return key.style == "success" if "→" in key.text else bool(REGRETTED.search(key.text))


async def press_safely(stage, user, message, key):
    """Press a button, and see that the same place now holds nothing that would be regretted."""
    before, last = message.keyboard, message.chat.last
    user.press(message, key)
    await stage.settle()
    shown = message if message.chat.last is last else message.chat.last
    harmful = [
        k.text for k in under_the_finger(before, key, shown.keyboard) if is_regretted(k, key)
    ]
    assert not harmful, (key.text, harmful, shown)
    if shown.photo and any((k.data or "").startswith("t:") for k in shown.buttons):
        assert len(shown.keyboard) <= 6, shown


async def tap_safely(stage, user, *labels):
    for label in labels:
        message = next(m for m in reversed(user.chat.messages) if find(m, label))
        await press_safely(stage, user, message, find(message, label))


@pytest.fixture
async def boss(stage):
    user = stage.telegram.user("Organiser")
    await stage.stop()
    stage.telegram.limits.private_rate = None
    await stage.start(admins={user.id}, private_rate=6000)
    return user


@pytest.mark.parametrize("command", ["/sprint 5", "/short 3", "/long 3"])
async def test_a_match_with_every_kind_of_button_pressed(stage, boss, command):
    players, random = await stage.seat(command), Random(command)
    await tap_safely(stage, players[0], "Ready")
    await tap_safely(stage, players[1], "Ready")
    for _ in range(130):
        user = stage.in_turn(*random.sample(players, 2))[random.random() < 0.1]
        message = next(m for m in reversed(user.chat.messages) if m.buttons)
        keys = [k for k in message.buttons if k.data and k.data.startswith(("t:", "show:"))]
        keys = keys or [find(message := board(user), "Help")]
        weights = [0.3 if re.search("Confirm|Cancel|Pass|Double", k.text) else 1 for k in keys]
        await press_safely(stage, user, message, random.choices(keys, weights)[0])


async def test_a_game_against_the_computer_who_answers_at_once(stage):
    user, random = stage.telegram.user("Quick"), Random(1)
    await stage.say(user, "/start")
    await tap_safely(stage, user, "Computer", "Beginner", "Sprint", "Ready")
    while keys := [key for key in board(user).buttons if "→" in key.text]:
        await stage.wait(random.choice([0, 5]))
        await press_safely(stage, user, board(user), random.choice(keys))
    await tap_safely(stage, user, "Rematch", "Ready")


@pytest.mark.parametrize("seed", range(2))
async def test_the_menus_the_club_and_a_tournament(stage, boss, seed):
    for day in range(2, 6):
        await stage.say(boss, f"/event 0{day}.03.2027 19:00 Cup {day}")
        await tap_safely(stage, boss, "Save", "Sign up")
    await tap_safely(stage, boss, "Withdraw", "Sign up", "Manage")
    guest = stage.telegram.user("Guest")
    guest.open_link(link_in(boss.chat.last))
    await stage.settle()
    await tap_safely(stage, guest, "Sign up")
    await tap_safely(stage, boss, "Run the", "Over the board", "Done", "Add")
    await stage.say(boss, "Арам\nБорис\nВартан\nГоар")
    await stage.say(boss, "/schedule")
    await tap_safely(stage, boss, "Cup 5", "Manage", "Run the", "Draw round", "Publish")
    random, starts = Random(seed), ("/start", "/schedule", "/tournament", "/games", "/play")
    for step in range(220):
        user = boss if step % 3 else guest
        message = next((m for m in reversed(user.chat.messages) if m.buttons), None)
        keys = [key for key in message.buttons if key.data and not key.data.startswith(AVOIDED)]
        if not keys or random.random() < 0.12:
            await stage.say(user, random.choice(starts))
        else:
            await press_safely(stage, user, message, random.choice(keys))


async def test_invites_and_challenges(stage):
    host, guest = await stage.begin("/sprint 1")
    await stage.resign(host)
    for way in (["Invite a friend"], ["Start a search"], ["Recent", guest.first_name]):
        await stage.say(host, "/play")
        await tap_safely(stage, host, *way)
    await tap_safely(stage, guest, "Accept", "Ready")
    await stage.say(host, "/games")
    await tap_safely(stage, host, "📨")


async def test_double_stands_apart_from_roll_and_pass_from_take(stage):
    roller, taker = await stage.begin("/long 5")
    for player, usual, rash in ((roller, "Roll", "Double"), (taker, "Take", "Pass")):
        await tap_safely(stage, player, "More", "Back")
        rows = [" ".join(key.text for key in row) for row in board(player).keyboard]
        one, other = (next(n for n, row in enumerate(rows) if w in row) for w in (usual, rash))
        assert abs(one - other) > 1
        await tap_safely(stage, player, rash)
