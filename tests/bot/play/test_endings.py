"""The cube, resignations, the pause between games and the rematch."""

from tests.stage import board, find, plays, texts


async def doubled(stage, command="/sprint"):
    """The player who must answer a double, then the one who offered it."""
    taker, doubler = await stage.begin(command)
    await stage.tap(taker, "→")
    await stage.tap(doubler, "Double")
    return taker, doubler


async def test_a_taken_cube_belongs_to_the_taker(stage):
    taker, doubler = await doubled(stage, "/sprint 5")
    assert not find(board(doubler), "Take")
    await stage.tap(taker, "Take")
    assert "cube is on 2" in board(doubler).text
    await stage.tap(doubler, "→")
    assert find(board(taker), "Double")
    await stage.tap(taker, "Roll")
    await stage.tap(taker, "→")
    assert not find(board(doubler), "Double")


async def test_a_pass_loses_a_point_and_the_next_game_starts_when_both_go_on(stage):
    players = taker, doubler = await doubled(stage)
    await stage.tap(taker, "Pass")
    for player in players:
        assert "Guest wins the game: 1 point" in board(player).text
        assert "🏆" not in texts(player)
    await stage.tap(taker, "Next game")
    assert "Guest wins the game" in board(taker).text
    await stage.tap(doubler, "Next game")
    assert all("Game 2" in board(player).text for player in players)


async def test_the_next_game_starts_by_itself_after_the_stated_wait_at_no_cost(stage):
    players = await doubled(stage)
    await stage.tap(players[0], "Pass")
    assert "30 s" in board(players[0]).text
    await stage.wait(28)
    assert all(find(board(player), "Next game") for player in players)
    await stage.wait(7)
    for player in players:
        assert "Game 2" in board(player).text
        assert board(player).text.count("1:30") == 2


async def test_the_crawford_game_has_no_cube_and_comes_once(stage):
    players = trailer, leader = await doubled(stage, "/sprint 2")
    await stage.tap(trailer, "Pass")
    await stage.play_until("Crawford", *players)
    for _ in range(2):
        await stage.play_on(*players)
        assert not any(find(board(player), "Double") for player in players)
    while not plays(leader):
        await stage.play_on(*players)
    await stage.resign(leader, "1 point")
    await stage.tap(trailer, "Accept")
    await stage.play_until("Game 3", *players)
    assert "Crawford" not in board(leader).text


async def test_resigning_the_match_needs_a_confirmation(stage):
    first, second = await stage.begin()
    assert not find(board(first), "Resign")
    for label in ("More", "Resign match", "Back"):
        await stage.tap(first, label)
    assert plays(first)
    await stage.resign(second)
    assert all("🏆 Host wins" in board(player).text for player in (first, second))


async def test_a_small_resignation_can_be_refused_and_not_offered_again(stage):
    first, second = await stage.begin()
    await stage.resign(first, "1 point")
    await stage.tap(second, "Play on")
    assert plays(first)
    await stage.tap(first, "More")
    assert not find(board(first), "1 point")


async def test_resigning_a_koks_needs_no_acceptance(stage):
    first, second = await stage.begin("/sprint 5")
    await stage.resign(second, "koks")
    assert "Host wins the game: 3 points" in board(first).text


async def test_a_rematch_starts_on_the_same_terms_once_both_have_asked(stage):
    first, second = await stage.begin("/sprint 5")
    await stage.resign(first)
    old, button = board(first), find(board(first), "Rematch")
    await stage.tap(first, "Rematch")
    offer = second.chat.last
    assert "offers a rematch" in offer.text
    first.press(old, button)
    await stage.settle()
    assert board(first) is old

    await stage.tap(second, "Rematch", offer)
    late = first.press(old, button)
    await stage.settle()
    assert "already" in late.text
    assert offer.deleted
    for player in (first, second):
        assert "5 points" in board(player).text
        assert find(board(player), "Ready")


async def test_rematches_asked_for_at_once_make_one_match(stage):
    players = await stage.begin()
    await stage.resign(players[0])
    for player in players:
        player.press(board(player), find(board(player), "Rematch"))
    await stage.settle()
    for player in players:
        assert sum(bool(find(message, "Ready")) for message in player.chat.messages) == 1
        assert "offers a rematch" not in texts(player)


async def test_a_rematch_is_declined_while_the_opponent_plays_someone_else(stage):
    first, second = await stage.begin()
    await stage.resign(first)
    await stage.seat(host=second, guest=stage.telegram.user("Third"))
    assert "another match" in (await stage.tap(first, "Rematch")).text


async def test_a_match_resigned_between_games_ends_on_both_boards(stage):
    players = await stage.begin("/sprint 5")
    await stage.resign(players[0], "koks")
    await stage.resign(players[0])
    assert all("🏆" in board(player).text for player in players)
