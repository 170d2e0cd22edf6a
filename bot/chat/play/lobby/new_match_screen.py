"""/play: game, length, clock, cube and opponent on one screen."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from pydantic import Field

from bot.chat import Visit, bold, menu_button
from bot.chat.play.lobby import invite_messages, invite_presses
from bot.chat.play.lobby.typed_challenges import read_command
from bot.chat.play.presses import AimedPlanPress, PlanAction, PlanPress
from bot.games import GAMES
from bot.matches import opponents
from bot.matches.lobby import inviting
from bot.matches.lobby.invites import Invitee
from bot.matches.lobby.match_setup import LENGTHS, Setup
from bot.storage import Record
from bot.telegram.screens import Row, Screen, button, fitted, option
from bot.text import paragraphs
from bot.users import Player
from bot.wording.lobby import tempo_label
from bot.wording.terms import variant_label

_USUAL_LENGTHS = (1, 3, 5, 7, 11)
_MOST_AIMS = 10


class LastPlan(Record):
    """What a player last chose on this screen."""

    kind = "plan"

    id: int
    setup: Setup = Setup()
    action: PlanAction = Field(default=PlanAction.INVITE, alias="deed")
    aim: Invitee | None = None
    """The opponent on a screen whose buttons do not name one, as those of older releases do not."""
    aims: dict[str, Invitee] = {}
    """The opponents on the latest screens, by the keys that their buttons carry."""


async def show_plan(visit: Visit, aim: Invitee | None = None, typed: str = "") -> None:
    last = await visit.tx.load_or_new(LastPlan, visit.player.id)
    setup, key = last.setup.with_typed(typed), ""
    inviting.check_length(visit.tr, setup, "/play 5")
    if (aim or last.aim) and not visit.anonymous:
        if aim:
            key = secrets.token_hex(2)
            last.aims = dict([*last.aims.items(), (key, aim)][-_MOST_AIMS:])
        last.aim = None
        visit.tx.save(last)
    visit.show(await _screen(visit, setup, last, key))


async def show_first_plan(visit: Visit) -> None:
    """The screen behind New match. Until the player has chosen otherwise, it is the menu's game."""
    chosen = await visit.tx.load(LastPlan, visit.player.id) or visit.player.preferences.cube_match
    await show_plan(visit, typed="" if chosen else "1")


async def press_plan(visit: Visit, press: PlanPress) -> None:
    tr, setup, private = visit.tr, press.setup, visit.place.private
    if setup.length not in LENGTHS or not (
        private or press.action in (PlanAction.EDIT, PlanAction.INVITE)
    ):
        raise visit.stale_button()
    if not private and press.person not in (0, visit.player.id):
        raise tr.refusal("Someone else is setting up this match. Send /play for your own.")
    last = await visit.tx.load_or_new(LastPlan, visit.player.id)
    key = press.aim if isinstance(press, AimedPlanPress) else ""
    if key and key not in last.aims:
        raise visit.stale_button()
    if press.action not in (PlanAction.QUICK, PlanAction.SEEK):
        last.setup = setup
        if private and press.action in (PlanAction.INVITE, PlanAction.FIND, PlanAction.RECENT):
            last.action = press.action
        visit.tx.save(last)
    match press.action:
        case PlanAction.EDIT:
            visit.show(await _screen(visit, setup, last, key))
        case PlanAction.INVITE:
            await invite_presses.invite(visit, setup, last.aims.get(key, last.aim))
        case PlanAction.QUICK:
            await invite_presses.invite(visit, setup)
        case PlanAction.FIND | PlanAction.SEEK:
            await invite_presses.search(visit, setup)
        case PlanAction.RECENT:
            visit.show(await _recent(visit, setup))
        case PlanAction.CHALLENGE:
            with invite_presses.explaining_busy(visit):
                sent = await inviting.challenge(visit, setup, press.person, visit.place)
                await invite_presses.claim_card(visit, sent)


async def _screen(visit: Visit, setup: Setup, last: LastPlan, aim_key: str) -> Screen:
    tr, aim = visit.tr, last.aims.get(aim_key, last.aim)
    owner = 0 if visit.place.private or visit.anonymous else visit.player.id

    def press(chosen: Setup, action: PlanAction) -> PlanPress:
        plain = PlanPress.of(chosen, action, owner)
        return AimedPlanPress(**vars(plain), aim=aim_key) if aim_key else plain

    if visit.place.private:
        ways = {PlanAction.INVITE: tr("📨 Invite a friend")}
        if not aim:
            ways[PlanAction.FIND] = tr("🔎 Start a search")
        if not aim and (await opponents.opponents_of(visit.tx, visit.player.id)).recent:
            ways[PlanAction.RECENT] = tr("👥 Recent opponents")
        keys = [
            button(label, press(setup, way), "primary" if aim or way is last.action else None)
            for way, label in ways.items()
        ]
        last_rows = fitted([*keys, menu_button(tr)])
    else:
        last_rows = [
            [button(tr("📣 Post the challenge"), press(setup, PlanAction.INVITE), "primary")]
        ]
    text = paragraphs(
        invite_messages.heading(tr, setup, visit.tx.settings.delay),
        tr("Opponent: {name}", name=bold(aim.name)) if aim else "",
        tr("Pick the game, the points and the clock. For other lengths, type /play 13."),
    )
    return Screen.of(text, *_options(visit, setup, press), *last_rows)


def _options(
    visit: Visit, setup: Setup, press: Callable[[Setup, PlanAction], PlanPress]
) -> list[Row]:
    tr = visit.tr

    def row(choices: list[tuple[str, Setup]]) -> Row:
        return [option(text, press(each, PlanAction.EDIT), each == setup) for text, each in choices]

    tempos = setup.variant.rules.tempos
    stakes = {True: tr("Rated"), False: tr("Friendly")}
    cubes = {True: tr("With the cube"), False: tr("No cube")}
    return [
        row([(variant_label(tr, game), replace(setup, variant=game)) for game in GAMES]),
        row([(str(n), replace(setup, length=n)) for n in sorted({*_USUAL_LENGTHS, setup.length})]),
        row(
            [
                (tempo_label(tr, each), replace(setup, tempo=each))
                for each in tempos
                if len(tempos) > 1
            ]
        ),
        row([(cubes[each], replace(setup, cube=each)) for each in cubes if setup.length > 1]),
        row([(stakes[each], replace(setup, rated=each)) for each in stakes]),
    ]


async def _recent(visit: Visit, setup: Setup) -> Screen:
    tx, tr = visit.tx, visit.tr
    recent = (await opponents.opponents_of(tx, visit.player.id)).recent
    players = [await tx.load_or_new(Player, each) for each in recent]
    rows = [[button(p.name, PlanPress.of(setup, PlanAction.CHALLENGE, p.id))] for p in players]
    text = paragraphs(
        invite_messages.heading(tr, setup, visit.tx.settings.delay), tr("Whom to challenge?")
    )
    return Screen.of(text, *rows, [button(tr("‹ Back"), PlanPress.of(setup, PlanAction.EDIT))])


async def play_command(visit: Visit) -> None:
    await show_plan(visit, *read_command(visit.message, visit.arguments))
