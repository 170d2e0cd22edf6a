"""An organiser enters, rules on or corrects a result: the table, the winner, the score."""

from functools import partial

from aiogram.types import InlineKeyboardButton

from bot.chat import bold, plain
from bot.chat.tournaments.organiser.panel import Panel, show_panel
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import outcome_press, read_outcome
from bot.chat.tournaments.report_presses import score_keys
from bot.telegram.screens import Row, button
from bot.text import lines, paragraphs, shortened
from bot.tournaments import refereeing
from bot.tournaments.entrant_names import names_text, pairing_text
from bot.tournaments.lookup import find_pairing, find_round
from bot.tournaments.record import Outcome, Pairing, Round
from bot.tournaments.refereeing import Later
from bot.wording.corrections import clearing_question, correction_effects, later_labels
from bot.wording.tournaments import claims_text

_CHOICES = {Action.CORRECT_AND_REOPEN: Later.REOPEN, Action.CORRECT_AND_KEEP: Later.KEEP}


class ResultScreens(OrganiserScreen):
    def show_round(self, round_id: int, page: int) -> None:
        tr, shown = self.tr, find_round(self.visit, self.context, round_id)
        panel = Panel(self.visit, self.context)
        listed, keys = panel.tables(shown, self.tournament.listed(shown), page, Action.RESULTS)
        others = self.other_rounds(shown, Action.RESULTS)
        hint = tr("Tap a table to enter or correct its result.")
        title = tr("<b>Round {n}</b>", n=shown.number)
        self.show(paragraphs(lines(title, listed), hint), *keys, others)

    def show_table(self, round_id: int, table: int) -> None:
        tr, (played, pairing) = self.tr, find_pairing(self.visit, self.context, round_id, table)
        claims = {c: shortened(self._text(pairing, c), 34) for c in pairing.reported}
        accepted = [[self._outcome_key(f"✅ {claims[c]}", played, pairing, c)] for c in claims]
        picks = {p: self.press(Action.PICK_SCORE, round_id, table, str(p)) for p in pairing.people}
        winners = [button(shortened(self.name(p), 17), picks[p], "primary") for p in picks]
        neither = self._outcome_key(tr("Both forfeit"), played, pairing, Outcome(None))
        claimed = plain(claims_text(self.context, tr, pairing))
        text = lines(self._title(played, pairing), claimed, tr("Who won?"))
        clear = self.key(tr("Clear the result"), Action.ASK_TO_CLEAR, round_id, table)
        can_clear = refereeing.can_clear(self.context, played, pairing)
        self.show(text, *accepted, [neither, *[clear] * can_clear], winners)

    def show_scores(self, round_id: int, table: int, winner: str) -> None:
        tr, (played, pairing) = self.tr, find_pairing(self.visit, self.context, round_id, table)
        if winner not in map(str, pairing.people):
            raise self.visit.stale_button()
        scores = score_keys(self.context, played, pairing, int(winner), Action.RESULT)
        forfeit = self._outcome_key(
            tr("By forfeit: no-show or ruling"), played, pairing, Outcome(int(winner))
        )
        text = lines(
            self._title(played, pairing),
            tr("The winner is {name}. What was the score?", name=bold(self.name(int(winner)))),
        )
        # The row under the thumb, where the winner was tapped, only leads back.
        other: Row = [self.key(tr("Another winner"), Action.TABLE, round_id, table)]
        self.show(text, *scores, [forfeit], other)

    async def press_outcome(self, round_id: int, table: int, code: str, action: Action) -> None:
        played, pairing = find_pairing(self.visit, self.context, round_id, table)
        if (read := read_outcome(code, pairing, self.tournament.rules.length)) is None:
            raise self.visit.stale_button()
        refereeing.require_unchanged(self.visit, self.context, pairing, *read)
        await self.enter(played, pairing, read[1], action)

    async def enter(
        self, played: Round, pairing: Pairing, outcome: Outcome, action: Action = Action.RESULT
    ) -> None:
        """Record a first result at once. Ask about a correction, a ruling or a double forfeit."""
        tr, context, later = self.tr, self.context, _CHOICES.get(action)
        said = tr("✅ Recorded: {result}", result=pairing_text(context, tr, pairing, outcome))
        choosing = refereeing.needs_choice(self.tournament, played, pairing, outcome)
        weighty = pairing.outcome or pairing.match or outcome.winner is None
        if outcome == pairing.outcome and not choosing:
            await show_panel(self.visit, context, said)
        elif (choosing and not later) or (weighty and action is Action.RESULT):
            self._ask(played, pairing, outcome)
        else:
            effects = correction_effects(context, tr, played, pairing, outcome, later)
            await refereeing.enter_result(self.visit, context, played, pairing, outcome, later)
            hint = self._no_show_hint(pairing, outcome)
            await show_panel(self.visit, context, lines(said, effects, hint))

    def _ask(self, played: Round, pairing: Pairing, outcome: Outcome) -> None:
        tr, context, result = self.tr, self.context, self._text(pairing, outcome)
        ask = tr("End this match as {result}?", result=result)
        if pairing.outcome:
            ask = tr("Change it to {result}?", result=result)
        ask = lines(self._title(played, pairing), plain(ask))
        effects = partial(correction_effects, context, tr, played, pairing, outcome)
        press = partial(outcome_press, context, played, pairing, outcome)
        if not refereeing.needs_choice(self.tournament, played, pairing, outcome):
            self.confirm(paragraphs(ask, plain(effects())), press(Action.CORRECT))
            return
        labels = later_labels(tr)
        ways = (lines(bold(labels[each]), plain(effects(each))) for each in Later)
        keys = (
            [button(labels[each], press(action), "danger")] for action, each in _CHOICES.items()
        )
        self.show(paragraphs(ask, *ways), *keys)

    async def clear(self, round_id: int, table: int, changes: str) -> None:
        """Ask first, and then take the press that quotes how often the result had changed."""
        tr, (played, pairing) = self.tr, find_pairing(self.visit, self.context, round_id, table)
        if changes.isdecimal():
            refereeing.require_unchanged(self.visit, self.context, pairing, int(changes), None)
            await refereeing.clear_result(self.visit, self.context, played, pairing)
            await show_panel(self.visit, self.context, tr("The result is cleared."))
            return
        ask = lines(
            self._title(played, pairing), plain(clearing_question(self.context, tr, pairing))
        )
        self.confirm(ask, self.press(Action.CLEAR, round_id, table, str(pairing.changes)))

    def _no_show_hint(self, pairing: Pairing, outcome: Outcome) -> str:
        standings = self.context.standings()
        absent = [p for p in pairing.people if p != outcome.winner and standings[p].active]
        if outcome.points is not None or not absent or self.tournament.finished_at:
            return ""
        names = names_text(self.context, self.tr, absent)
        return self.tr(
            "Still in the draw: {names}. Withdraw anyone who has left, under “Players”.",
            names=names,
        )

    def _title(self, played: Round, pairing: Pairing) -> str:
        where = self.tr("Round {n}, table {table}", n=played.number, table=pairing.table)
        return lines(f"<b>{where}</b>", plain(self._text(pairing, pairing.outcome)))

    def _text(self, pairing: Pairing, outcome: Outcome | None) -> str:
        return pairing_text(self.context, self.tr, pairing, outcome)

    def _outcome_key(
        self, label: str, played: Round, pairing: Pairing, outcome: Outcome
    ) -> InlineKeyboardButton:
        return button(label, outcome_press(self.context, played, pairing, outcome))
