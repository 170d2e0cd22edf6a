"""A topic's diagram as a board to draw."""

from dataclasses import replace

from bot.learn.diagrams import Diagram
from bot.learn.lessons import MATCH_LENGTH
from bot.locales import Translator
from bot.users import Preferences
from bot.wording.scenes import scene_of
from rendering import LastPlay, Scene
from rules import BySeat, Cube, Seat, Situation, Variant


def diagram_scene(
    tr: Translator, preferences: Preferences, diagram: Diagram, game: Variant
) -> Scene:
    play, roll = diagram.played(game), None if diagram.arrows_only else diagram.dice
    situation = Situation(game, play.result, roll=roll)
    if score := diagram.score:
        crawford = MATCH_LENGTH - 1 in score
        situation = replace(situation, score=BySeat(*score), length=MATCH_LENGTH, crawford=crawford)
    return replace(
        scene_of(tr, preferences, situation, Seat.WHITE),
        turn=Seat.WHITE if roll or diagram.doubled else None,
        cube=Cube() if diagram.doubled else None,
        offered=diagram.doubled,
        last=LastPlay(Seat.WHITE, play.steps) if play.steps else None,
        movable=diagram.ringed,
        banner=diagram.banner(tr) if diagram.banner else "",
    )
