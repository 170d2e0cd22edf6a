"""The picture that a board shows."""

from bot.play.viewpoint import Viewpoint
from bot.play.wording import kind_name
from rendering import Labels, LastPlay, Plate, Scene
from rules import BySeat, Ending, Played, Seat, WinKind


def scene(view: Viewpoint) -> Scene:
    tr, table, match, game = view.tr, view.table, view.match, view.match.game
    near, taste = view.near, view.players[view.near].preferences
    position = game.seen_by(near)
    draft = table.draft if view.acting else ()
    plays = [event for event in table.story if isinstance(event, Played)]
    last = LastPlay(plays[-1].seat, plays[-1].steps, plays[-1].roll) if plays else None
    if draft:
        drafted = game.legal.position_after(draft)
        position = drafted if game.turn is near else drafted.flipped()
        last = LastPlay(game.turn, draft)
    return Scene(
        variant=game.variant,
        position=position,
        near=near,
        plates=BySeat(_plate(view, Seat.WHITE), _plate(view, Seat.BLACK)),
        labels=Labels(
            pips=tr("pips"),
            match=tr("to {length}", length=match.terms.length),
            crawford=tr("Crawford") if game.crawford and not game.result else "",
        ),
        turn=match.actor,
        roll=game.roll if match.actor is game.turn else None,
        used=tuple(step.die for step in draft),
        cube=game.cube,
        offered=game.doubled and table.live,
        last=last,
        numbering=view.numbering,
        banner=_banner(view),
        theme=taste.theme,
        home_left=taste.home_left,
    )


def _plate(view: Viewpoint, seat: Seat) -> Plate:
    colour = view.tr("White") if seat is Seat.WHITE else view.tr("Black")
    return Plate(view.table.sitters[seat].name, view.match.score[seat], colour)


def _banner(view: Viewpoint) -> str:
    """Names no player, since the font may have none of a name's letters."""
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
