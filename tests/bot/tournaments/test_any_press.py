"""People press whatever they have ever been shown, in any order, and nothing breaks."""

from random import Random

import pytest

OURS = ("tn:", "td:", "season:", "tnpast:", "tnown:")
TYPED = (
    "Гоар\nДавид",
    "Ann Bob 7:3",
    "Арам Борис",
    "3",
    "стол 1 7:0",
    "2027",
    "<b>&",
    "/me",
    "/tournament",
)


@pytest.mark.parametrize(
    ("where", "system"),
    [
        ("Over the board", "Swiss, to losses"),
        ("Over the board", "Knock-out"),
        ("Over the board", "Round robin"),
        ("Online", "Swiss, by rounds"),
        ("Online", "Knock-out"),
    ],
)
async def test_no_press_is_an_error_or_spoils_the_record(stage, club, where, system, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 7)
    await stage.stop()
    stage.telegram.limits.private_rate = None
    await stage.start(private_rate=6000)
    await club.create(where, system)
    if where == "Online":
        await club.begin_online("Ann", "Bob", "Cat", "Dan", "Eve")
    else:
        await club.sign_up("Ann", "Bob")
        await club.add("Арам", "Борис", "Вартан")
        await club.publish()
    random, people = Random(system), [club.organiser] * 4 + [*club.users.values()][:2]
    seen = {user: {} for user in people}
    for _ in range(150):
        user = random.choice(people)
        now = [b.data for b in user.chat.last.buttons if (b.data or "").startswith(OURS)]
        seen[user] |= dict.fromkeys(now)
        if (luck := random.random()) < 0.15 or not seen[user]:
            user.send(random.choice(TYPED))
        else:
            data = random.choice(now if now and luck < 0.8 else [*seen[user]])
            user.press_data(next(m for m in reversed(user.chat.messages) if m.from_bot), data)
        await stage.settle()
        await stage.wait(2)
        if (context := await club.context()) is None:
            break
        tournament = context.tournament
        for each in tournament.rounds:
            seated = [person for pairing in each.pairings for person in pairing.people]
            assert len(set(seated)) == len(seated) and set(seated) <= set(tournament.players)
            assert each is tournament.current or not each.playing
    assert not [
        call
        for call in stage.telegram.calls
        if call.status == 400 and "not modified" not in call.description
    ]
