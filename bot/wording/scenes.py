"""A situation as a board to draw, labelled in the reader's language."""

from bot.locales import Translator
from bot.users import Preferences
from bot.users.names import colour_name
from rendering import Labels, LastPlay, Plate, Scene
from rules import BySeat, Seat, Situation


def scene_of(
    tr: Translator,
    preferences: Preferences,
    situation: Situation,
    near: Seat,
    names: BySeat[str] | None = None,
    last: LastPlay | None = None,
) -> Scene:
    def plate(seat: Seat) -> Plate:
        colour = colour_name(tr, seat)
        return Plate(names[seat] if names else colour, situation.score[seat], colour)

    length = tr("to {length}", length=situation.length) if situation.length else ""
    return Scene(
        variant=situation.variant,
        position=situation.seen_by(near),
        near=near,
        plates=BySeat(plate(Seat.WHITE), plate(Seat.BLACK)),
        labels=Labels(tr("pips"), length, tr("Crawford") if situation.crawford else ""),
        turn=situation.turn.other if situation.doubled else situation.turn,
        roll=situation.roll,
        cube=situation.cube,
        offered=situation.doubled,
        last=last,
        theme=preferences.theme,
        home_left=preferences.home_left,
    )
