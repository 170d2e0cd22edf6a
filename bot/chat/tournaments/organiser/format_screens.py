"""The screens that give an event a system and set its format."""

from aiogram.types import InlineKeyboardButton

from bot.chat import Visit, bold
from bot.chat.club.presses import ManageAction, ManagePress
from bot.chat.club.screens import event_screen
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.screen import OrganiserScreen
from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import OrganiserPress
from bot.club import signups
from bot.games import GAMES
from bot.telegram.screens import Row, button, in_rows, option
from bot.text import lines, paragraphs
from bot.tournaments import setting_up
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import Format
from bot.tournaments.setting_up import NUMBERS
from bot.wording import tournaments as wording
from bot.wording.terms import variant_label
from rules.tournaments import System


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
    create = OrganiserPress(action=Action.CREATE, id=event_id)
    keys = [button(label, create.but(value=where), "primary") for where, label in places.items()]
    back = button(tr("‹ Back"), ManagePress(action=ManageAction.MANAGE, id=event_id))
    visit.answer(paragraphs(bold(event.details.title), text), keys, [back])


class FormatScreens(OrganiserScreen):
    async def show_format(self) -> None:
        tr, rules = self.tr, setting_up.open_format(self.visit, self.context)
        numbers = [
            self.key(label, Action.ASK_SETTING, value=name)
            for name, label in self._numbers(rules).items()
            if label
        ]
        switches = {} if rules.arena else {"cube": tr("Cube")}
        if rules.system is System.KNOCKOUT:
            switches |= {"third_place": tr("3rd place"), "seeded": tr("Seeded")}
        players = len(self.tournament.entrants)
        text = lines(wording.format_text(tr, rules), wording.rounds_to_expect(tr, rules, players))
        places = {"False": tr("Over the board"), "True": tr("Online")}
        done = self.key(tr("✅ Done"), Action.PANEL, style="success")
        on = {name: getattr(rules, name) for name in switches}
        systems = wording.system_labels(tr) | ({System.ARENA: tr("Arena")} if rules.online else {})
        weekly = rules.online and await self._is_weekly()
        repeats = bool(self.tournament.repeats_from)
        dates = {"True": tr("🔁 Every week"), "False": tr("This date only")}
        self.answer(
            paragraphs(text, wording.weekly_text(tr) if weekly and repeats else ""),
            self._options("online", places, rules.online),
            self._options("game", {game: variant_label(tr, game) for game in GAMES}, rules.game),
            *in_rows(self._options("system", systems, rules.system), 2),
            *in_rows(numbers, 2),
            [self._option(label, name, not on[name], on[name]) for name, label in switches.items()],
            self._options("repeats", dates, repeats) if weekly else [],
            [self.key(tr("No system"), Action.DELETE), done],
        )

    def ask(self, name: str) -> None:
        tr, _ = self.tr, setting_up.open_format(self.visit, self.context)
        questions = {
            "losses": tr("After how many losses is a player out?"),
            "rounds": tr("How many rounds?"),
            "length": tr("To how many points is a match played?"),
            "bank": tr("How many minutes does each player have for the match?"),
            "delay": tr("How many free seconds does each turn have?"),
            "ready_minutes": tr("How many minutes do I wait for a player before a forfeit?"),
            "minutes": tr("How many minutes does the arena last?"),
        }
        if name not in questions:
            raise self.visit.stale_button()
        self.expect_text(Action.SET, value=f"{name}=")
        keys = [self.key(str(n), Action.SET, value=f"{name}={n}") for n in NUMBERS[name].usual]
        self.show(
            lines(questions[name], tr("Pick a number, or type one.")),
            keys,
            back=Action.FORMAT,
        )

    async def delete(self, *, confirmed: bool) -> None:
        if confirmed:
            event = await setting_up.drop_system(self.visit, self.context)
            self.visit.show(await event_screen(self.visit, event))
            return
        setting_up.open_format(self.visit, self.context)
        ask = self.tr(
            "Leave this event without a system? Sign-ups stay, but names added by hand and all "
            "marks are dropped."
        )
        if self.tournament.repeats_from and await self._is_weekly():
            ask = lines(ask, self.tr("The later dates lose it too."))
        self.confirm(ask, self.press(Action.DELETE, value="yes"))

    async def set(self, setting: str) -> None:
        """Apply a setting written `name=value`."""
        await setting_up.change_format(self.visit, self.context, *setting.partition("=")[::2])
        await self.show_format()

    async def _is_weekly(self) -> bool:
        return bool((event := await self.context.event()) and event.series)

    def _numbers(self, rules: Format) -> dict[str, str]:
        tr = self.tr
        return {
            "losses": tr("Losses: {n}", n=rules.limit) * (rules.system is System.SWISS_LOSSES),
            "rounds": tr("Rounds: {n}", n=rules.limit) * (rules.system is System.SWISS_ROUNDS),
            "length": tr("Match to {n}", n=rules.length) * (not rules.arena),
            "minutes": tr("Lasts {n} min", n=rules.minutes) * rules.arena,
            "bank": f"⏱ {wording.bank_text(tr, rules.bank)}",
            "delay": tr("Delay: {n} s", n=rules.delay),
            "ready_minutes": tr("Wait: {n} min", n=rules.ready_minutes) * rules.online,
        }

    def _options(self, name: str, labels: dict[str, str], present: object) -> Row:
        return [self._option(labels[each], name, each, each == str(present)) for each in labels]

    def _option(self, label: str, name: str, value: object, chosen: bool) -> InlineKeyboardButton:
        return option(label, self.press(Action.SET, value=f"{name}={value}"), chosen)
