"""An import's screens: its questions, and then every problem and change, a page at a time."""

from bot.chat import Page, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import ApplyImport, ImportAction, ImportPress
from bot.club.details import Details
from bot.club.files import Entry
from bot.club.importing import diff
from bot.club.importing.diff import Comparison
from bot.club.importing.matching import Question
from bot.club.importing.uploads import Upload
from bot.telegram.screens import Screen, button, page_turns
from bot.text import lines, paragraphs, shortened

_MOST_LINES = 30
_MOST_LETTERS = 3000


def _question_screen(
    dates: EventFormatter, token: str, questions: list[Question], entries: list[Entry]
) -> Screen:
    tr, (number, event) = dates.tr, questions[0]
    count = tr("👥 Signed up: {count}", count=event.taken) if event.taken else ""
    text = paragraphs(
        tr("❓ <b>Is this the same event?</b> Questions left: {n}.", n=len(questions)),
        lines(tr("In the schedule:"), dates.summary(event.details, note=False), count),
        lines(tr("In the file:"), dates.summary(entries[number].details, note=False)),
        tr("If so, I update it and its sign-ups stay. If not, I add another."),
    )
    answers = {ImportAction.SAME: tr("The same"), ImportAction.DIFFERENT: tr("A different one")}
    keys = [
        button(label, ImportPress(action=action, token=token, n=number, event=event.id))
        for action, label in answers.items()
    ]
    every = button(
        tr("Yes to all, and show me"), ImportPress(action=ImportAction.ALL_SAME, token=token)
    )
    back = Page.SCHEDULE.button(tr("‹ Schedule"))
    return Screen.of(text, [every] * (len(questions) > 2), keys, [back])


def import_screen(
    dates: EventFormatter, upload: Upload, comparison: Comparison, page: int = 0
) -> Screen:
    """The next question or, with none left, a page of the preview."""
    tr, token, past = dates.tr, upload.token, upload.past
    if comparison.questions:
        return _question_screen(dates, token, comparison.questions, upload.entries)
    sections = _sections(dates, comparison, upload.problems)
    pages = _pages(sections)
    page = min(max(page, 0), len(pages) - 1)
    held = sum(event.cancelled and not event.dropped for _, event in comparison.paired)
    same = len(comparison.paired) - len(comparison.changed) - held
    work = bool(comparison.new or comparison.changed or comparison.gone)
    totals = " · ".join(f"{title}: {len(rows)}" for title, rows in sections.items() if rows)
    text = paragraphs(
        totals if len(pages) > 1 else "",
        *pages[page],
        lines(
            tr("Already in the schedule: {n}", n=same) if same else "",
            tr("Cancelled in the bot, and staying so: {n}", n=held) if held else "",
            tr("Past events skipped: {n}", n=past) if past else "",
            "" if work else tr("There is nothing to import."),
        ),
    )
    turn = ImportPress(action=ImportAction.PAGE, token=token)
    turns = page_turns(page, page + 1 < len(pages), lambda n: turn.but(n=n))
    again = button(tr("Ask me again"), ImportPress(action=ImportAction.ASK_AGAIN, token=token))
    apply = button(tr("✅ Import"), ApplyImport(token=token), "success")
    back = Page.SCHEDULE.button(tr("‹ Schedule"))
    return Screen.of(text, [apply] * work, [again] * bool(upload.answers), turns, [back])


def _sections(
    dates: EventFormatter, comparison: Comparison, problems: list[str]
) -> dict[str, list[str]]:
    tr = dates.tr

    def line(details: Details) -> str:
        return f"{dates.brief(details, exact=True)} · {plain(shortened(details.title, 40))}"

    changed = []
    for entry, event in comparison.changed:
        before = event.details
        after = before.model_copy(update=diff.changes(entry, event, comparison.zone))
        back = [tr("✅ It will take place after all")] * event.dropped
        changed.append("\n   ".join([line(before), *back, *dates.changes(before, after)]))
    new = sorted((entry.details for entry in comparison.new), key=lambda details: details.start)
    return {
        tr("Changed"): changed,
        tr("To be cancelled"): [line(each.details) for each in comparison.gone],
        tr("⚠️ Problems"): [*map(plain, problems)],
        tr("No longer in the file, and left as they are"): [
            line(e.details) for e in comparison.missing
        ],
        tr("New"): [*map(line, new)],
    }


def _pages(sections: dict[str, list[str]]) -> list[list[str]]:
    """Each page's paragraphs. A section that goes over to the next page repeats its title."""
    pages: list[list[str]] = [[]]
    for title, rows in sections.items():
        for number, row in enumerate(rows):
            shown = lines(*pages[-1], row)
            if pages[-1] and (shown.count("\n") > _MOST_LINES or len(shown) > _MOST_LETTERS):
                pages.append([])
            if not (number and pages[-1]):
                pages[-1].append(f"<b>{title}: {len(rows)}</b>")
            pages[-1][-1] += f"\n{row}"
    return pages
