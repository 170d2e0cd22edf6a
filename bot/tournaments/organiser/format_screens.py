"""Giving an event a system, and changing its format until the start."""

import re
import secrets
from typing import NamedTuple

from aiogram.types import InlineKeyboardButton

from bot.chat.visit import Declined, Visit
from bot.chat.vocabulary import GAMES, variant_label
from bot.club import events, schedule_changes, signups
from bot.club.details import MOST_IN_TOURNAMENT
from bot.club.presses import ManageAction, ManagePress
from bot.club.screens import event_screen
from bot.telegram.screens import Row, Screen, button, in_rows, keyboard, option
from bot.text import lines, paragraphs
from bot.tournaments import wording
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.organiser.panel import show_panel
from bot.tournaments.organiser.screen import OrganiserScreen
from bot.tournaments.presses import OrganiserAction, OrganiserPress
from bot.tournaments.record import Tournament
from bot.tournaments.visits import find_tournament, show
from bot.users.names import bold
from rules import Variant
from rules.tournaments import System


class _Number(NamedTuple):
    """A setting that is a number, with its range and the values that get a button."""

    least: float
    most: int
    usual: tuple[float, ...]


_NUMBERS = {
    "losses": _Number(1, 5, (1, 2, 3, 4)),
    "rounds": _Number(1, 30, (3, 4, 5, 6, 7, 9)),
    "length": _Number(1, 25, (1, 3, 5, 7, 9, 11)),
    "bank": _Number(0.5, 120, (1, 2, 5, 10, 14, 18)),
    "delay": _Number(0, 60, (5, 8, 10, 12, 15, 20)),
    "ready_minutes": _Number(1, 30, (1, 2, 3, 5, 10)),
}


async def open_event(visit: Visit, event_id: str) -> None:
    """Show an event's tournament or, if it has no system yet, offer one."""
    tr = visit.tr
    if context := await TournamentContext.load(visit.tx, event_id, visit.player.id):
        await show_panel(visit, context.in_full())
        return
    event = await signups.find(visit, event_id)
    text = tr(
        "I can run this tournament: entrants, pairings, results and standings. Where is it played?"
    )
    places = {"board": tr("Over the board"), "online": tr("Online")}
    keys = [
        button(
            label,
            OrganiserPress(action=OrganiserAction.CREATE, id=event_id, value=where),
            "primary",
        )
        for where, label in places.items()
    ]
    back = button(tr("‹ Back"), ManagePress(order=ManageAction.MANAGE, id=event_id))
    visit.show(Screen(paragraphs(bold(event.details.title), text), keyboard(keys, [back])))


async def create(visit: Visit, event_id: str, *, online: bool) -> None:
    tx, event = visit.tx, await signups.find(visit, event_id)
    if len(event.entrants) > MOST_IN_TOURNAMENT:
        raise Declined(visit.tr("This tournament holds at most {n} players.", n=MOST_IN_TOURNAMENT))
    if await tx.load(Tournament, event_id) is None:
        rules = Format.usual(event.details.game or Variant.LONG, online=online)
        tournament = Tournament(
            id=event_id, details=event.details, rules=rules, seed=secrets.randbelow(10**9)
        )
        tournament.bot_username = visit.bot_username
        tx.save(tournament)
        event.has_system = True
        events.save(tx, event)
    context = await find_tournament(visit, event_id)
    context.save()
    FormatScreens(visit, context).show_format()


class FormatScreens(OrganiserScreen):
    def show_format(self) -> None:
        tr, rules = self.tr, self._rules()
        systems: dict[str, str] = {
            System.SWISS_LOSSES: tr("Swiss, to losses"),
            System.SWISS_ROUNDS: tr("Swiss, by rounds"),
            System.KNOCKOUT: tr("Knock-out"),
            System.ROUND_ROBIN: tr("Round robin"),
        }
        numbers = [
            self.key(label, OrganiserAction.ASK_SETTING, value=name)
            for name, label in self._numbers(rules).items()
        ]
        switches = {"cube": tr("Cube")}
        if rules.system is System.KNOCKOUT:
            switches |= {"third_place": tr("3rd place"), "seeded": tr("Seeded")}
        players = len(self.tournament.entrants)
        text = lines(wording.format_text(tr, rules), wording.rounds_to_expect(tr, rules, players))
        show(
            self.visit,
            self.context,
            text,
            self._options(
                "online", {"False": tr("Over the board"), "True": tr("Online")}, rules.online
            ),
            self._options("game", {game: variant_label(tr, game) for game in GAMES}, rules.game),
            *in_rows(self._options("system", systems, rules.system), 2),
            *in_rows(numbers, 2),
            [
                self._option(label, name, not getattr(rules, name), getattr(rules, name))
                for name, label in switches.items()
            ],
            [
                self.key(tr("No system"), OrganiserAction.DELETE),
                self.key(tr("✅ Done"), OrganiserAction.PANEL, style="success"),
            ],
        )

    def ask(self, name: str) -> None:
        tr, _ = self.tr, self._rules()
        questions = {
            "losses": tr("After how many losses is a player out?"),
            "rounds": tr("How many rounds?"),
            "length": tr("To how many points is a match played?"),
            "bank": tr("How many minutes does each player have for the match?"),
            "delay": tr("How many free seconds does each turn have?"),
            "ready_minutes": tr("How many minutes do I wait for a player before a forfeit?"),
        }
        if name not in questions:
            raise self.visit.stale_button()
        self.expect_text(OrganiserAction.SET, value=f"{name}=")
        keys = [
            self.key(str(n), OrganiserAction.SET, value=f"{name}={n}") for n in _NUMBERS[name].usual
        ]
        self.show(
            lines(questions[name], tr("Pick a number, or type one.")),
            keys,
            back=OrganiserAction.FORMAT,
        )

    async def set(self, setting: str) -> None:
        """Apply a setting written `name=value`."""
        rules, (name, _, value) = self._rules(), setting.partition("=")
        if name in _NUMBERS:
            changed = self._with_number(rules, name, value)
        elif name == "game" and value in set(Variant):
            usual = Format.usual(Variant(value), online=rules.online)
            kept = usual.model_dump(include={"game", "length", "bank", "delay"})
            changed = rules if usual.game is rules.game else rules.model_copy(update=kept)
        elif name == "online" and value != str(rules.online):
            changed = Format.usual(rules.game, online=not rules.online)
            self.tournament.wait, self.tournament.paused = None, False
            for entrant in self.tournament.entrants:
                entrant.checked_in = entrant.called = False
        elif name == "system" and value in set(System):
            limit = rules.limit if value == rules.system else 3
            changed = rules.model_copy(update={"system": System(value), "limit": limit})
        elif name in ("online", "cube", "third_place", "seeded"):
            changed = rules.model_copy(update={name: value == "True"})
        else:
            raise self.visit.stale_button()
        self.tournament.rules, self.tournament.preview = changed, None
        self.context.save()
        await self._name_game()
        self.show_format()

    async def delete(self, *, confirmed: bool) -> None:
        self._rules()
        if not confirmed:
            ask = self.tr(
                "Leave this event without a system? Sign-ups stay, but names added by "
                "hand and all marks are dropped."
            )
            self.confirm(ask, OrganiserAction.DELETE, value="yes")
            return
        self.context.delete()
        event = await signups.find(self.visit, self.tournament.id)
        event.has_system, event.guests = False, 0
        schedule_changes.fill_places(self.visit.tx, event)
        self.visit.show(await event_screen(self.visit, event))

    async def _name_game(self) -> None:
        """Keep the event's card from naming another game than the one to be played."""
        event, game = await self.context.event(), self.tournament.rules.game
        if event and event.details.game not in (None, game):
            async with schedule_changes.revising(self.visit.tx) as revision:
                revision.change(event, {"game": game})

    def _rules(self) -> Format:
        if self.tournament.started:
            raise Declined(self.tr("The format cannot change once the tournament has started."))
        return self.tournament.rules

    def _with_number(self, rules: Format, name: str, typed: str) -> Format:
        least, most, _ = _NUMBERS[name]
        found = re.fullmatch(
            r"(?:до|to)?\s*([0-9]{1,4}(?:[.,][0-9]{1,2})?)\s*([^\W\d]*)\.?", typed.strip().lower()
        )
        number = float(found[1].replace(",", ".")) if found else -1.0
        if found and name == "bank" and found[2].startswith(("с", "s")):
            number /= 60
        if not least <= number <= most or not (name == "bank" or number.is_integer()):
            raise Declined(self.tr("Type a number from {least} to {most}.", least=least, most=most))
        if name == "bank":
            return rules.model_copy(update={"bank": round(number * 60)})
        if name == "length":
            bank = max(round(rules.bank * number / rules.length / 30), 1) * 30
            return rules.model_copy(update={"length": int(number), "bank": bank})
        return rules.model_copy(
            update={"limit" if name in ("losses", "rounds") else name: int(number)}
        )

    def _numbers(self, rules: Format) -> dict[str, str]:
        tr = self.tr
        limit = {
            System.SWISS_LOSSES: {"losses": tr("Losses: {n}", n=rules.limit)},
            System.SWISS_ROUNDS: {"rounds": tr("Rounds: {n}", n=rules.limit)},
        }
        ready = (
            {"ready_minutes": tr("Wait: {n} min", n=rules.ready_minutes)} if rules.online else {}
        )
        return {
            **limit.get(rules.system, {}),
            "length": tr("Match to {n}", n=rules.length),
            "bank": f"⏱ {wording.bank_text(tr, rules.bank)}",
            "delay": tr("Delay: {n} s", n=rules.delay),
            **ready,
        }

    def _options(self, name: str, labels: dict[str, str], present: object) -> Row:
        return [
            self._option(label, name, value, value == str(present))
            for value, label in labels.items()
        ]

    def _option(self, label: str, name: str, value: object, chosen: bool) -> InlineKeyboardButton:
        press = OrganiserPress(
            action=OrganiserAction.SET, id=self.tournament.id, value=f"{name}={value}"
        )
        return option(label, press, chosen)
