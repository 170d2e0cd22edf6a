"""An import's preview: every problem and change, a page at a time."""

from bot.chat import Page, plain
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.organiser.import_questions import gap_question, match_question
from bot.chat.club.presses import ApplyImport, ImportAction, ImportPress
from bot.club.details import Details
from bot.club.importing.diff import Comparison
from bot.club.importing.uploads import Upload
from bot.telegram.screens import Screen, button, page_turns
from bot.text import lines, paragraphs, shortened
from bot.wording.events import kind_label
from bot.wording.terms import variant_name

_MOST_LINES = 30
_MOST_LETTERS = 3000


def import_screen(
    dates: EventFormatter, upload: Upload, comparison: Comparison, page: int = 0
) -> Screen:
    """The next question or, with none left, a page of the preview."""
    tr, token, past = dates.tr, upload.token, upload.past
    if comparison.questions:
        return match_question(dates, upload, comparison.questions)
    if any(each.pressing for each in comparison.gaps):
        return gap_question(dates, upload, comparison.gaps)
    sections = _sections(dates, comparison, upload.problems)
    pages = _pages(sections)
    page = min(max(page, 0), len(pages) - 1)
    held = sum(event.cancelled and not event.dropped for _, event in comparison.paired)
    same = sum(
        not e.cancelled and not comparison.changes(entry, e) for entry, e in comparison.paired
    )
    # Importing also keeps the answers, so that the same file does not ask again.
    work = bool(comparison.new or comparison.changed or comparison.gone or upload.answers)
    totals = " · ".join(f"{title}: {len(rows)}" for title, rows in sections.items() if rows)
    text = paragraphs(
        totals if len(pages) > 1 else "",
        *pages[page],
        lines(
            tr("Already in the schedule: {n}", n=same) if same else "",
            tr("Cancelled in the bot, and staying so: {n}", n=held) if held else "",
            tr("Past events skipped: {n}", n=past) if past else "",
            tr("❓ The title does not tell the kind, so I take it for a tournament.")
            * bool(comparison.gaps),
            "" if work else tr("There is nothing to import."),
        ),
    )
    turn = ImportPress(action=ImportAction.PAGE, token=token)
    turns = page_turns(page, page + 1 < len(pages), lambda n: turn.but(n=n))
    again = button(tr("Ask me again"), ImportPress(action=ImportAction.ASK_AGAIN, token=token))
    apply = button(tr("✅ Import"), ApplyImport(token=token), "success")
    back = Page.SCHEDULE.button(tr("‹ Schedule"))
    kinds = [button(tr("❓ Choose the kinds"), turn.but(action=ImportAction.ASK_KINDS))]
    return Screen.of(
        text,
        [apply] * work,
        kinds * bool(comparison.gaps),
        [again] * bool(upload.answers),
        turns,
        [back],
    )


def _sections(
    dates: EventFormatter, comparison: Comparison, problems: list[str]
) -> dict[str, list[str]]:
    tr = dates.tr

    def line(details: Details) -> str:
        return f"{dates.brief(details, exact=True)} · {plain(shortened(details.title, 40))}"

    changed = []
    for entry, event in comparison.changed:
        before = event.details
        after = before.model_copy(update=comparison.changes(entry, event))
        back = [tr("✅ It will take place after all")] * event.dropped
        back += [tr("❌ Cancelled")] * (event.cancelled and not event.dropped)
        changed.append("\n   ".join([line(before), *back, *dates.changes(before, after)]))
    return {
        tr("Changed"): changed,
        tr("To be cancelled"): [line(each.details) for each in comparison.gone],
        tr("⚠️ Problems"): [*map(plain, problems)],
        tr("No longer in the file, and left as they are"): [
            line(e.details) for e in comparison.missing
        ],
        tr("New"): _new_rows(dates, comparison),
    }


def _new_rows(dates: EventFormatter, comparison: Comparison) -> list[str]:
    """All that was read of each new event. A calendar's series says it once, until it differs."""
    tr, rows, said = dates.tr, [], dict[str, list[str]]()
    for entry in sorted(comparison.new, key=lambda each: each.details.start):
        details = comparison.as_added(entry)
        read = comparison.venues.linked(entry.details.venue)
        facts = [
            kind_label(tr, details.kind) + " ❓" * (not entry.kind_known),
            f"🎲 {variant_name(tr, details.game)}" if details.game else "",
            f"📍 {address}" if (address := dates.address(details)) else tr("📍 No address"),
            tr("the file has its former address") * (read not in ("", details.venue)),
            tr("💳 Fee: {fee}", fee=details.fee) if details.fee else "",
            tr("👥 Places: {n}", n=details.places) if details.places else "",
        ]
        more = [
            " · ".join(filter(None, facts)),
            *[" ".join(details.note.split())] * bool(details.note),
        ]
        repeated = entry.series and said.get(entry.series) == more
        said[entry.series or ""] = more
        heading = f"{dates.brief(details, exact=True)} · {details.title}"
        rows.append(plain("\n   ".join([heading, *([] if repeated else more)])))
    return rows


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
