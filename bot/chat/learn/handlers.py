"""The commands and buttons of learning."""

from bot.chat import Page, Routes
from bot.chat.learn import blunders, courses, daily_switch, reference, solving
from bot.chat.learn.puzzle_presses import DailyPress, NextPuzzle, PuzzlePress


def add_routes(on: Routes) -> None:
    on.page(Page.LEARN, courses.show_courses, "learn")
    on.press(courses.LessonPress, courses.press_lesson)
    on.page(Page.RULES, reference.show_rules, "rules")
    on.page(Page.GLOSSARY, reference.show_glossary)
    on.press(reference.TopicPress, lambda visit, press: reference.show_topic(visit, press.name))
    on.command("puzzle", solving.send_daily, Page.PUZZLE)
    on.press(NextPuzzle, lambda visit, press: solving.send_next(visit, press.variant))
    on.press(PuzzlePress, lambda v, p: solving.press_puzzle(v, p.id, p.chosen), anywhere=True)
    on.link(solving.LINK_PREFIX, solving.press_puzzle)
    on.page(Page.BLUNDERS, blunders.show_next)
    on.press(blunders.BlunderPress, blunders.press_blunder)
    on.press(DailyPress, daily_switch.press_switch, anywhere=True)
    on.update(reference.find_topics, reference.answer)
