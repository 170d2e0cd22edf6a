import re
from itertools import product

import pytest

from bot.chat.html import visible_text
from bot.games import GAMES
from bot.learn.lessons import MATCH_LENGTH, course, read_toml
from bot.locales import Language, Translator
from rules import (
    LegalPlays,
    Match,
    Roll,
    Ruling,
    Terms,
    TimeControl,
    Variant,
    format_play,
)
from rules.position import OFF
from tests.rules.table import WHITE, at, begin, new_match, play
from tests.stage import board, find, labels

STEPS = [(variant, name) for variant in Variant for name in course(variant)]


def winning_rolls(situation):
    rolls = (Roll(*dice) for dice in product(range(1, 7), repeat=2))
    plays = (LegalPlays(situation.variant, situation.position, roll).plays for roll in rolls)
    return sum(any(not each.result.mine for each in options) for options in plays)


def opening(situation):
    match = begin(new_match(situation.roll, variant=situation.variant))
    first = match.events[1] if len(match.events) > 1 else None
    seat, roll = (first.seat, first.roll) if first else (match.actor, match.game.roll)
    return "I play both" if (seat, roll) == (WHITE, situation.roll) else None


def may_double(situation):
    match = begin(
        new_match(variant=situation.variant, length=MATCH_LENGTH, score=situation.score.values())
    )
    return "yes" if match.game.cube else "no"


def bank(situation):
    match = Match.new(Terms(situation.variant, 3, TimeControl.blitz(3)), "").apply(
        Ruling.NEXT_GAME, at(0)
    )
    after = play(match.apply(Ruling.START_CLOCK, at(0)), second=14)
    return "{}:{:02}".format(*divmod(after.clock.banks[match.actor].seconds, 60))


def last_roll(situation):
    assert situation.position.theirs == (1,) and situation.may_double
    return "double" if winning_rolls(situation) > 18 else "roll"


FACTS = {
    "opening": opening,
    "points": lambda s: str(s.variant.rules.win_kind(s.position).value),
    "last_roll": last_roll,
    "take": lambda s: "pass" if winning_rolls(s) > 27 else "take",
    "may_double": may_double,
    "bank": bank,
}


@pytest.mark.parametrize(("variant", "name"), STEPS)
def test_a_lesson_teaches_what_the_rules_say(variant, name):
    lesson = course(variant)[name]
    situation = lesson.situation(variant)
    assert 2 <= len(re.findall(r"[.!?](?: |$)", lesson.text.en)) <= 3
    if lesson.options:
        assert FACTS[lesson.fact](situation) == lesson.answer
        assert [option.value for option in lesson.options].count(
            lesson.answer
        ) == 1 and lesson.wrong
        assert lesson.says.get("winning_rolls") in (
            None,
            winning_rolls(situation) if situation.position.mine else 0,
        )
        return
    legal = LegalPlays(variant, situation.position, situation.roll)
    right = [each for each in legal.plays if lesson.goal.met_by(each)]
    assert right or (lesson.says == {"steps": 0} and not legal.plays)
    assert bool(lesson.wrong) == (len(right) < len(legal.plays)) and (lesson.wrong or lesson.traps)
    assert lesson.hindrance in (None, *legal.hindrances)
    assert not lesson.traps or len(legal.plays) <= 12
    for each in right:
        facts = {"steps": len(each.steps), "off": sum(step.target == OFF for step in each.steps)}
        assert lesson.says.items() <= facts.items()
    written = [sorted(format_play(each.steps).replace("*", "").split()) for each in legal.plays]
    assert not any(sorted(trap.play.split()) in written for trap in lesson.traps)


def test_every_step_and_board_is_used():
    steps = read_toml("lessons.toml")["steps"]
    assert {(game, name) for name in steps for game in steps[name]["boards"]} == set(STEPS)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("index", range(3))
async def test_a_course_is_finished_by_trying_buttons_and_ends_in_a_game(stage, index, language):
    user = stage.telegram.user("Learner", language_code=language)
    menu = await stage.say(user, "/learn")
    await stage.tap(user, labels(menu)[index], menu)
    lesson, corrected = user.chat.last, 0
    while not (game := find(lesson, "🤖")):
        keys = [key for key in lesson.buttons if not key.text.startswith(("‹", "↩"))]
        wanted = [key for key in keys if "8→5" in key.text or key.text == "6→5"]
        user.press(lesson, stage.random.choice(wanted or keys))
        await stage.settle()
        corrected += "❌" in lesson.text
    assert corrected and len(user.chat.messages) == 3
    assert "✅" in labels(await stage.say(user, "/learn"))[index]
    user.press(lesson, game)
    await stage.settle()
    table = await stage.table(user)
    assert (table.match.terms.variant, table.computer.level) == (GAMES[index], 1)


async def test_a_wrong_try_is_explained_and_a_course_resumes_where_it_was_left(stage):
    user = stage.telegram.user("Learner")
    await stage.say(user, "/learn")
    for label in ("Long", "20→13", "Next", "I play 5", "Next", "24→20 24→21"):
        await stage.tap(user, label)
    assert "❌ That takes two checkers from the head" in board(user).text
    await stage.stop()
    await stage.start()
    assert "Long nardy · 2/13" in labels(await stage.say(user, "/learn"))
    await stage.tap(user, "Long")
    assert "Long · 3/13" in board(user).text


@pytest.mark.parametrize("variant", list(Variant))
def test_a_lessons_caption_leaves_the_board_on_a_small_screen(variant):
    for name, lesson in course(variant).items():
        for tr in map(Translator, Language):
            buttons = f" {lesson.in_chat(tr)}" if lesson.in_chat else ""
            assert len(visible_text(lesson.text(tr) + buttons + lesson.task(tr))) <= 240, name
