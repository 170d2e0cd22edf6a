"""The picture that a board shows."""

from dataclasses import replace

from bot.chat.pictures import scene_of
from bot.chat.play.board_view import BoardView
from bot.chat.play.tips import movable_points
from bot.wording.terms import kind_name
from rendering import LastPlay, Scene
from rules import BySeat, Ending, Played, WinKind


def scene(view: BoardView) -> Scene:
    match, game, near = view.match, view.match.game, view.near
    draft = match.draft
    plays = [event for event in match.last_events if isinstance(event, Played)]
    last = LastPlay(plays[-1].seat, plays[-1].steps, plays[-1].roll) if plays else None
    situation = replace(
        match.situation,
        position=game.legal.position_after(draft) if draft else game.position,
        roll=game.roll if match.actor is game.turn else None,
        doubled=game.doubled and match.live,
        crawford=game.crawford and not game.result,
    )
    return replace(
        scene_of(view.tr, view.players[near].preferences, situation, near, match.names),
        turn=match.actor,
        used=tuple(step.die for step in draft),
        last=LastPlay(game.turn, draft) if draft else last,
        numbering=view.numbering,
        banner=_banner(view),
        movable=movable_points(view),
    )


def _banner(view: BoardView) -> str:
    """The line across the board. It names no player, since the font may lack their letters."""
    tr, match = view.tr, view.match
    if match.result:
        winner = match.result.winner
        if view.shared:
            return BySeat(tr("White wins the match"), tr("Black wins the match"))[winner]
        if match.result.ending is Ending.TIME and not view.is_reader(winner):
            return tr("Time is up")
        return tr("You win the match!") if view.is_reader(winner) else tr("Match lost")
    if result := match.game.result:
        text = tr("Game won") if view.is_reader(result.winner) else tr("Game lost")
        if view.shared:
            text = BySeat(tr("White wins the game"), tr("Black wins the game"))[result.winner]
        return text if result.kind is WinKind.SINGLE else f"{text}: {kind_name(tr, result.kind)}"
    return ""
