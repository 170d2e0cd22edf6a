"""The picture that a board shows."""

from dataclasses import replace

from bot.chat.play.board_view import BoardView
from bot.chat.play.tips import movable_points
from bot.wording.scenes import scene_of
from rendering import LastPlay, Scene
from rules import Played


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
        banner=view.banner(),
        movable=movable_points(view),
    )
