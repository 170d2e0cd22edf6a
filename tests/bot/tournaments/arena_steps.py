"""What the tests of arenas and cups do again and again."""

from tests.stage import board, find

ARENA = ("Online", "Sprint", "Arena")


async def games(club):
    """The two users of each game that is being played."""
    context = await club.context()
    names = context.roster.people
    playing = context.tournament.arena.playing
    return [[club.users[names[person].name] for person in each.people] for each in playing]


async def met(club):
    return sorted("".join(sorted(u.first_name[0] for u in game)) for game in await games(club))


async def points(club):
    context = await club.context()
    return {context.roster.people[p].name: e.points for p, e in context.standings().items()}


async def win(stage, winner, loser, *, mars=False):
    """Both press Ready, and the winner bears off a last checker."""
    for user in (winner, loser):
        if find(board(user), "Ready"):
            await stage.tap(user, "Ready", board(user))
    while stage.in_turn(loser, winner)[0] is not winner:
        await stage.play_on(loser)
    await stage.arrange(winner, "1x2", "6x3" if mars else "6", 6, 5)
    playing = board(winner)
    for _ in range(3):
        if "🏆" not in playing.text:
            await stage.play_on(winner)
    assert "🏆" in playing.text
    await stage.redis.delete("jobs:dice")  # an arranged game cannot be replayed to count its throws
