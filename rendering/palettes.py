"""The colours of each theme."""

from dataclasses import dataclass
from typing import NamedTuple

from rendering.scene import Theme
from rules.seats import BySeat


class Tones(NamedTuple):
    """A material in shade and in light. Equal tones give a flat colour."""

    dark: str
    light: str


class Stock(NamedTuple):
    """What one side's checkers and dice are made of."""

    tones: Tones
    edge: str
    ink: str


class Panel(NamedTuple):
    """A surface that carries words."""

    tones: Tones
    ink: str
    faint_ink: str


@dataclass(frozen=True, eq=False)  # hashed by identity: it keys every sprite cache
class Palette:
    frame: Tones
    field: Tones
    points: tuple[Tones, Tones]
    stringing: tuple[str, str]
    """The thin inlaid line round each kind of point."""
    tray: Tones
    brass: Tones
    numbers: str
    stock: BySeat[Stock]
    cube: Stock
    waiting: Panel
    acting: Panel
    trail: str
    hit: str
    outline: str


PALETTES = {
    Theme.WOOD: Palette(
        frame=Tones("#28130a", "#6b3d20"),
        field=Tones("#a56d36", "#e2b478"),
        points=(Tones("#6a2415", "#a2472a"), Tones("#e2c696", "#f8e8c4")),
        stringing=("#f3dfb4", "#54301a"),
        tray=Tones("#1d4436", "#2a5a48"),
        brass=Tones("#8d6623", "#f3d88c"),
        numbers="#fff3d6",
        stock=BySeat(
            Stock(Tones("#c2ab82", "#fffef8"), edge="#4a3520", ink="#1d130c"),
            Stock(Tones("#030202", "#463c37"), edge="#b39c74", ink="#fff8e6"),
        ),
        cube=Stock(Tones("#4d0d10", "#ad2a2a"), edge="#f3d88c", ink="#ffffff"),
        waiting=Panel(Tones("#140d09", "#20150e"), ink="#f4e8cf", faint_ink="#bfab8a"),
        acting=Panel(Tones("#dcb35c", "#fae7a9"), ink="#1d1208", faint_ink="#503713"),
        trail="#35d3ff",
        hit="#e8261c",
        outline="#10181f",
    ),
    Theme.CONTRAST: Palette(
        frame=Tones("#15181d", "#15181d"),
        field=Tones("#97a3b1", "#97a3b1"),
        points=(Tones("#2f5c9e", "#2f5c9e"), Tones("#d5dce4", "#d5dce4")),
        stringing=("#0c1524", "#0c1524"),
        tray=Tones("#46505e", "#46505e"),
        brass=Tones("#59626e", "#aab3bf"),
        numbers="#ffffff",
        stock=BySeat(
            Stock(Tones("#ececec", "#ffffff"), edge="#000000", ink="#000000"),
            Stock(Tones("#000000", "#1e1e1e"), edge="#ffffff", ink="#ffffff"),
        ),
        cube=Stock(Tones("#0a2a70", "#123f9e"), edge="#ffffff", ink="#ffffff"),
        waiting=Panel(Tones("#000000", "#000000"), ink="#ffffff", faint_ink="#d8d8d8"),
        acting=Panel(Tones("#ffdf2b", "#ffdf2b"), ink="#000000", faint_ink="#1c1c1c"),
        trail="#ffdf2b",
        hit="#d90f0f",
        outline="#000000",
    ),
}
