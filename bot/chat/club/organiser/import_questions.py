"""What an import asks: whether a row is a listed event, and a new row's kind or venue."""

from bot.chat import Page
from bot.chat.club.event_text import EventFormatter
from bot.chat.club.presses import ImportAction, ImportPress
from bot.club.clubfile import text_in
from bot.club.details import EventKind
from bot.club.importing.gaps import Gap
from bot.club.importing.matching import Question
from bot.club.importing.uploads import Upload
from bot.telegram.screens import Screen, button, fitted, list_row
from bot.text import lines, paragraphs
from bot.wording.events import kind_label


def match_question(dates: EventFormatter, upload: Upload, questions: list[Question]) -> Screen:
    tr, question = dates.tr, questions[0]
    listed, read = question.event.details, upload.entries[question.number].details
    taken = question.event.taken
    heading = tr("❓ <b>Is this the same event?</b> Questions left: {n}.", n=len(questions))
    ask = tr("If so, I update it and its sign-ups stay. If not, I add another.")
    answers = {ImportAction.SAME: tr("The same"), ImportAction.DIFFERENT: tr("A different one")}
    keep = tr("The same, but keep {when}", when=dates.brief(listed))
    if question.outdated:
        heading = tr("❓ <b>Which date is right?</b> Questions left: {n}.", n=len(questions))
        ask = tr("The file has a date that this event has since been moved from.")
        keep = tr("Keep {when}", when=dates.brief(listed))
        answers[ImportAction.SAME] = tr("Move it back to {when}", when=dates.brief(read))
    if question.certain:
        del answers[ImportAction.DIFFERENT]
    if question.outdated or dates.day_of(listed) != dates.day_of(read):
        answers = {ImportAction.KEEP_DATE: keep} | answers
    text = paragraphs(
        heading,
        lines(
            tr("In the schedule:"),
            dates.summary(listed, note=False),
            tr("👥 Signed up: {count}", count=taken) if taken else "",
        ),
        lines(tr("In the file:"), dates.summary(read, note=False)),
        ask,
    )
    press = ImportPress(
        action=ImportAction.ALL_SAME, token=upload.token, n=question.number, event=question.event.id
    )
    keys = [button(label, press.but(action=action)) for action, label in answers.items()]
    every = tr("Keep all the listed dates") if question.outdated else tr("Yes to all, and show me")
    back = Page.SCHEDULE.button(tr("‹ Schedule"))
    return Screen.of(text, [button(every, press)] * (len(questions) > 2), *fitted(keys), [back])


def gap_question(dates: EventFormatter, upload: Upload, gaps: list[Gap]) -> Screen:
    tr, (number, of_kind, _) = dates.tr, gaps[0]
    details = upload.entries[number].details
    press = ImportPress(action=ImportAction.KIND, token=upload.token, n=number)
    if of_kind:
        ask = tr("What kind of event is it?")
        rows = fitted([button(kind_label(tr, kind), press.but(event=kind)) for kind in EventKind])
        rest = button(tr("All are tournaments"), press.but(action=ImportAction.ALL_TOURNAMENTS))
        rows.insert(0, [rest] * (sum(each.of_kind for each in gaps) > 1))
    else:
        ask, press = (
            tr("The file gives no address. Where is it?"),
            press.but(action=ImportAction.VENUE),
        )
        venues = dates.venues.current
        rows = [list_row(text_in(tr, each.address), press.but(event=each.id)) for each in venues]
        rows.append([button(tr("Not known yet"), press)])
    shown = details.model_copy(update={"kind": EventKind.TOURNAMENT}) if of_kind else details
    text = paragraphs(
        f"❓ <b>{ask}</b> " + tr("Questions left: {n}.", n=len(gaps)),
        dates.summary(shown, note=False),
        tr("The answer is for every new date with this title."),
    )
    return Screen.of(text, *rows, [Page.SCHEDULE.button(tr("‹ Schedule"))])
