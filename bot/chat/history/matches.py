"""A player's history, and what can be asked of one finished match."""

from dataclasses import dataclass
from datetime import date

from aiogram.types import InlineKeyboardButton

from bot.chat import Page, Visit, bold, menu_button, screen_with_menu
from bot.chat.dice_lines import phrase_lines, seed_lines
from bot.chat.history.presses import HistoryPage, MatchAction, MatchPress, ReviewPress
from bot.history import archives
from bot.history.archives import Archive, find_own
from bot.history.dice_counts import dice_history
from bot.history.player_stats import names_of
from bot.locales import Translator
from bot.telegram.messages import send_document
from bot.telegram.screens import Row, Screen, button, page_turns
from bot.text import lines, paragraphs, shortened
from bot.timekeeping import from_millis
from bot.users import quiet_hours
from bot.wording import luck
from bot.wording.history import early_end_text, short_score, winner_text
from bot.wording.terms import match_title, variant_label
from rules import BySeat, Seat
from rules.matfile import format_match

LINK_PREFIX = "h"

_PAGE = 8


@dataclass(frozen=True)
class FinishedMatchView:
    """A finished match as one of its players sees it."""

    archive: Archive
    seat: Seat
    names: BySeat[str]
    day: date
    void: bool = False

    @classmethod
    async def find(cls, visit: Visit, match_id: str) -> "FinishedMatchView":
        archive, seat = await find_own(visit.tx, visit.player, match_id)
        names = BySeat(*await names_of(visit.tx, visit.tr, archive.who))
        zone = await quiet_hours.zone_of(visit.tx, visit.player.id)
        day = from_millis(archive.at * 1000).astimezone(zone).date()
        return cls(archive, seat, names, day, await archive.is_void())

    def heading(self, tr: Translator) -> str:
        players = "⚪ {} {}:{} {} ⚫".format(
            bold(self.names.white), *self.archive.score, bold(self.names.black)
        )
        return lines(f"{match_title(tr, self.archive.terms)} · {self.day:%d.%m.%Y}", players)

    def back(self, tr: Translator) -> InlineKeyboardButton:
        return button(tr("‹ Result"), MatchPress(action=MatchAction.CARD, id=self.archive.id))


def match_keys(tr: Translator, match_id: str) -> list[Row]:
    def key(label: str, action: MatchAction) -> InlineKeyboardButton:
        return button(label, MatchPress(action=action, id=match_id))

    review = button(tr("🎓 Review"), ReviewPress(id=match_id))
    dice = key(tr("🔍 Check the dice"), MatchAction.DICE)
    file = key(tr("📄 .mat file"), MatchAction.FILE)
    return [[review, key(tr("🎞 Replay"), MatchAction.REPLAY)], [dice, file]]


async def show_history(visit: Visit, number: int = 0) -> None:
    tr, number = visit.tr, min(max(number, 0), 10**6)
    listed = await archives.history(visit.tx, visit.player.handle, number * _PAGE, _PAGE + 1)
    if not listed:
        visit.show(screen_with_menu(tr, tr("You have no finished matches yet.")))
        return
    rows = [
        [await _history_key(tr, await FinishedMatchView.find(visit, archive.id))]
        for archive in listed[:_PAGE]
    ]
    turns = page_turns(number, len(listed) > _PAGE, lambda n: HistoryPage(number=n))
    last_row = [Page.ME.button(tr("📈 My results")), menu_button(tr)]
    text = tr("<b>Your finished matches</b>\n✅ won, ❌ lost, ➖ not counted.")
    visit.answer(text, *rows, turns, last_row)


def show_card(visit: Visit, past: FinishedMatchView) -> None:
    tr, archive = visit.tr, past.archive
    loser = bold(past.names[archive.won.other])
    gain = f"{BySeat(*archive.gain)[past.seat]:+.0f}" if archive.gain else ""
    counted = lines(
        winner_text(tr, archive.terms, bold(past.names[archive.won])),
        tr("Your rating: {change}", change=gain) if gain else tr("Unrated."),
    )
    void = tr("It ended before both had moved, and counts for neither.")
    text = paragraphs(
        past.heading(tr),
        lines(early_end_text(tr, archive.by, loser), void if past.void else counted),
    )
    back = Page.HISTORY.button(tr("‹ History"))
    visit.answer(text, *match_keys(tr, archive.id), [back])


async def export_last(visit: Visit) -> None:
    if last := await archives.history(visit.tx, visit.player.handle, 0, 1):
        await send_file(visit, await FinishedMatchView.find(visit, last[0].id))
    else:
        raise visit.tr.refusal("You have no finished matches yet.")


async def send_file(visit: Visit, past: FinishedMatchView) -> None:
    archive, way_on = past.archive, [past.back(visit.tr)] if visit.place.private else []
    content = format_match(await archive.record(), past.names, past.day).encode()
    caption = visit.adapted(Screen.of(past.heading(visit.tr), way_on))
    name = f"{archive.game}-{past.day}-{archive.id}.mat"
    send_document(visit.tx, visit.place, name, content, caption)


async def show_dice(visit: Visit, past: FinishedMatchView) -> None:
    tr, record = visit.tr, await past.archive.record()
    names = BySeat(*map(bold, past.names.values()))
    phrases = phrase_lines(record.dice.phrases, names)
    history = await dice_history(visit.tx, visit.player.handle)
    text = paragraphs(
        past.heading(tr),
        _report_text(luck.match_report(tr, record, names)),
        _report_text(luck.history_report(tr, history)) * (history.matches > 1),
        f"<i>{luck.method_text(tr)}</i>",
        lines(seed_lines(tr, record.dice, revealed=True), phrases or tr("Nobody added a phrase.")),
        _report_text(luck.faces_report(tr, record)),
        tr(
            "Every roll follows from the seed and the phrases, so none could have been changed "
            "during play. Any SHA-256 calculator turns the seed into that hash. To recompute the "
            "rolls, run <code>nardy verify</code> on the .mat file."
        ),
    )
    file = button(tr("📄 .mat file"), MatchPress(action=MatchAction.FILE, id=past.archive.id))
    visit.answer(text, [file, past.back(tr)])


def _report_text(report: luck.DiceReport) -> str:
    body = "\n".join("{:<11}{:>7}{:>8}".format(*row) for row in report.rows)
    return lines(f"<b>{report.title}</b>", report.verdict, f"<pre>{body}</pre>")


async def _history_key(tr: Translator, past: FinishedMatchView) -> InlineKeyboardButton:
    archive, seat = past.archive, past.seat
    mark = "➖" if past.void else "✅" if archive.won is seat else "❌"
    game, score = variant_label(tr, archive.game), await short_score(tr, archive, seat)
    rival = shortened(past.names[seat.other], 14)
    label = f"{mark} {past.day:%d.%m} {game} {score} · {rival}"
    return button(label, MatchPress(action=MatchAction.CARD, id=archive.id))
