"""The organiser's main screen: how the tournament stands, and the next thing to do."""

from functools import partial

from bot.chat import Visit, plain
from bot.chat.club.presses import ManageAction, ManagePress
from bot.chat.tournaments import player_keys
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import PlayerAction, key
from bot.chat.tournaments.screens import paged
from bot.telegram.screens import Row, button, in_rows, web_app
from bot.text import lines, paragraphs, shortened
from bot.tournaments import namesakes, rounds
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import club_chats
from bot.tournaments.record import Pairing, Round
from bot.wording import tournaments as wording
from bot.wording.entrants import unsettled_text

_NAMED_TABLES = 8
_TABLES_A_PAGE = 48


async def show_panel(
    visit: Visit, context: TournamentContext, said: str = "", page: int = 0
) -> None:
    await Panel(visit, context).show_main(said, page)


class Panel(OrganiserScreen):
    async def show_main(self, said: str, page: int) -> None:
        tr, tournament = self.tr, self.tournament
        refresh = self.key(tr("🔄 Refresh"), Action.PANEL)
        people = self.key(tr("👥 Players: {n}", n=len(tournament.entrants)), Action.ENTRANTS)
        if tournament.arena:
            text = lines(wording.stage_text(tr, tournament), await self._times())
            rows = [
                *self._next_steps(),
                [key(tr("📊 Standings"), tournament, PlayerAction.STANDINGS)],
                [people, self.key(tr("☰ More"), Action.MORE)],
                [key(tr("🏁 Tournament"), tournament, PlayerAction.OPEN), refresh],
            ]
        elif (current := tournament.current) is None:
            text = await self._before_start()
            event = button(tr("‹ Back"), ManagePress(action=ManageAction.MANAGE, id=tournament.id))
            rows = [
                *self._next_steps(),
                [people] + [self.key(tr("➕ Add"), Action.ADD)] * (not tournament.not_held),
                [self.key(tr("⚙️ Format"), Action.FORMAT), refresh] * (not tournament.not_held),
                self._desk(),
                [event],
            ]
        else:
            listed, tables = self.tables(current, current.playing, page, Action.PANEL)
            hint = tr("Tap a table, or type two names and the score.")
            text = paragraphs(
                lines(wording.stage_text(tr, tournament), listed), hint if current.playing else ""
            )
            standings = key(tr("📊 Standings"), tournament, PlayerAction.STANDINGS)
            rows = [
                *self._next_steps(),
                *tables,
                [self.key(tr("All results"), Action.RESULTS, current.id), standings],
                [people, self.key(tr("☰ More"), Action.MORE)],
                [key(tr("🏁 Tournament"), tournament, PlayerAction.OPEN), refresh],
            ]
        waiting = namesakes.count_unsettled(self.context)
        if waiting and not tournament.closed:
            rows.insert(0, [self.key(tr("❓ To settle: {n}", n=waiting), Action.REQUESTS)])
        self.answer(paragraphs(plain(said), text), *rows)

    def show_more(self) -> None:
        tr, tournament, current = self.tr, self.tournament, self.tournament.current
        rows: list[Row] = []
        if current and not tournament.closed:
            label = tr("Take back round {n}", n=current.number)
            rows.append([self.key(label, Action.ASK_TO_TAKE_BACK, current.id)])
            label = tr("End the tournament early")
            rows.append([self.key(label, Action.ASK_TO_FINISH, current.id)])
        if tournament.arena and tournament.can_be_joined:
            rows.append([self.key(tr("End the tournament early"), Action.ASK_TO_FINISH)])
        if tournament.cut_short:
            rows.append([self.key(tr("Go on with the tournament"), Action.REOPEN)])
        stage = wording.stage_text(tr, tournament)
        text = paragraphs(wording.format_text(tr, tournament.rules), stage)
        rows.append(self._desk())
        event = ManagePress(action=ManageAction.MANAGE, id=tournament.id)
        rows.append([button(tr("Edit or cancel the event"), event)])
        self.show(text, *rows, player_keys.results_row(tournament, tr))

    def tables(
        self, shown: Round, pairings: list[Pairing], page: int, turn: Action
    ) -> tuple[str, list[Row]]:
        """A list of tables and a button for each: with the names if they are few, else a number."""
        on_page, turns = paged(pairings, _TABLES_A_PAGE, page, partial(self.press, turn, shown.id))
        named, listed, keys = len(pairings) <= _NAMED_TABLES, [], []
        for pairing in on_page:
            mark = "⚠️ " if pairing.disputed else "❓ " if pairing.reported else ""
            line = wording.table_line(self.context, self.tr, pairing, longest=22)
            listed.append(mark + line)
            names = " — ".join(shortened(self.name(person), 14) for person in pairing.people)
            if pairing.table:
                label = f"{mark}{pairing.table}. {names}" if named else str(pairing.table)
                keys.append(self.key(label, Action.TABLE, shown.id, pairing.table))
        return plain(lines(*listed)), [*in_rows(keys, 1 if named else 8), turns]

    async def _times(self) -> str:
        on = self.tournament.can_be_joined
        return await wording.times_text(self.context, self.tr) if on else ""

    def _desk(self) -> Row:
        address = self.visit.tx.links.on_site(f"organiser/e/{self.tournament.id}/desk")
        wanted = address and not self.tournament.rules.arena
        return [web_app(self.tr("🖥 The desk"), address)] if wanted else []

    async def _before_start(self) -> str:
        tr, tournament, entrants = self.tr, self.tournament, self.tournament.entrants
        counts = tr(
            "Entered: {entered} · here: {here} · paid: {paid}",
            entered=len(entrants),
            here=sum(each.checked_in for each in entrants),
            paid=sum(each.paid for each in entrants),
        )
        expected = wording.rounds_to_expect(
            tr, tournament.rules, len(rounds.starters(tournament)) or len(entrants)
        )
        by_itself = tournament.rules.online and not (
            tournament.paused or tournament.closed or tournament.details.all_day
        )
        subscribe = tr(
            "<i>To have rounds and standings posted in the club's chat, send /subscribe there.</i>"
        )
        return paragraphs(
            wording.format_text(tr, tournament.rules),
            lines(
                wording.stage_text(tr, tournament),
                counts,
                wording.fees_text(tr, tournament),
                expected,
            ),
            plain(unsettled_text(self.context, tr)),
            tr("It starts by itself. Check-in opens 15 minutes before.") if by_itself else "",
            "" if await club_chats(self.context) else subscribe,
        )

    def _next_steps(self) -> list[Row]:
        tr, tournament = self.tr, self.tournament
        number = len(tournament.rounds) + 1
        if tournament.closed:
            return []
        if not tournament.rules.online:
            draw = self.key(
                tr("🎲 Draw round {n}", n=number), Action.DRAW, n=number, style="primary"
            )
            return [[draw] * tournament.between_rounds]
        if tournament.wait is None:
            return [[self.key(tr("📣 Open check-in now"), Action.OPEN_CHECK_IN, style="primary")]]
        pause = self.key(tr("⏸ Pause"), Action.PAUSE, value="on")
        if tournament.paused:
            pause = self.key(tr("▶️ Resume"), Action.PAUSE, style="primary")
        start = self.key(tr("Start now"), Action.ASK_TO_START)
        return [[pause] if tournament.started else [start, pause]]
