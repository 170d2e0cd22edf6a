"""The club, the lobby and tournaments on a bare store: no bot, no emulator and no screen."""

import subprocess
import sys
from datetime import timedelta

import pytest

from bot.club import first_lessons, organisers, organising, signups
from bot.club.details import Details
from bot.club.events import ClubEvent
from bot.club.notices import Asked
from bot.errors import Declined
from bot.matches.lobby import inviting, searching
from bot.matches.lobby.invites import Invite, InviteStatus
from bot.matches.lobby.match_setup import Setup
from bot.matches.table import Table
from bot.settings import Settings
from bot.storage import Transaction
from bot.tournaments import refereeing, reporting, running, setting_up
from bot.tournaments.lookup import find_tournament
from bot.tournaments.news import Topic
from bot.tournaments.record import Outcome, Tournament
from bot.users import Caller, Notice, Player
from rules import Variant

ORGANISER, PLAYERS = 1, (2, 3, 4, 5)
ONE, OTHER, THIRD, _ = PLAYERS


class Core:
    def __init__(self, store):
        self.store, self.told = store, []
        store.settings, store.listeners = Settings(admins={ORGANISER}), [(Notice, self._note)]

    async def _note(self, tx, notice, reader):
        self.told.append((reader.id, notice))

    async def do(self, person, function, *values, late=timedelta(0), **named):
        async def work(tx):
            self.told.clear()
            caller = Caller(tx, await tx.load(Player, person), tx.now + late)
            return await function(caller, *values, **named)

        return await self.store.transact(work)

    async def at(self, event, person, function, *values):
        """Like `do`, for a function that takes the event's tournament."""

        async def work(caller):
            return await function(caller, await find_tournament(caller, event.id), *values)

        return await self.do(person, work)

    async def load(self, kind, record_id):
        return await Transaction(self.store).load(kind, record_id)

    async def add_event(self, title, **more):
        details = Details(title=title, start=self.store.time.now() + timedelta(days=1), **more)
        return await self.do(ORGANISER, organising.add, details)

    def topics(self):
        return {reader: notice.news.topic for reader, notice in self.told}


@pytest.fixture
async def core(store):
    async def begin(tx):
        for each in (ORGANISER, *PLAYERS):
            tx.save(Player(id=each, name=f"Player {each}", client_language="en", reachable=True))
        await organisers.note_start(tx)

    made = Core(store)
    await store.transact(begin)
    yield made
    await store.pipeline.close()


@pytest.fixture
async def cup(core):
    """An event with a knock-out of four over the board, to five points, before its start."""
    event = await core.add_event("Cup")
    for each in PLAYERS:
        await core.do(each, signups.sign_up, event.id)
    await core.do(ORGANISER, setting_up.create, event.id, online=False)
    for setting in (("system", "knockout"), ("length", "5")):
        await core.at(event, ORGANISER, setting_up.change_format, *setting)
    return event


async def publish_round(core, cup, number):
    preview = await core.at(cup, ORGANISER, running.draw, number)
    await core.at(cup, ORGANISER, running.publish, preview.id)
    return preview


async def accept(caller, token):
    return await inviting.accept(caller, await caller.tx.load(Invite, token))


async def first_wins_everywhere(caller, context):
    played = context.tournament.current
    for pairing in played.playing:
        await refereeing.enter_result(caller, context, played, pairing, Outcome(pairing.first, 2))


async def test_an_invite_seats_one_guest(core):
    made = await core.do(ONE, inviting.invite, Setup(Variant.SHORT, 5))
    with pytest.raises(Declined, match="your own challenge"):
        await core.do(ONE, accept, made.id)
    table = await core.do(OTHER, accept, made.id)
    assert {each.id for each in table.players.values()} == {ONE, OTHER}
    assert (table.match.terms.variant, table.match.terms.length) == (Variant.SHORT, 5)
    with pytest.raises(Declined, match="already accepted"):
        await core.do(THIRD, accept, made.id)


async def test_an_invite_is_judged_by_when_the_request_came(core):
    made = await core.do(ONE, inviting.invite, Setup())
    with pytest.raises(Declined, match="expired"):
        await core.do(OTHER, accept, made.id, late=timedelta(hours=24))


async def test_only_its_author_cancels_an_invite(core):
    made = await core.do(ONE, inviting.invite, Setup())
    with pytest.raises(Declined, match="Only its author"):
        await core.do(OTHER, inviting.withdraw, made.id)
    assert (await core.do(ONE, inviting.withdraw, made.id)).status is InviteStatus.CANCELLED


async def test_two_who_search_for_one_game_play_the_shorter_match(core):
    waiting = await core.do(ONE, searching.search, Setup(Variant.LONG, 7))
    assert (await core.do(THIRD, searching.search, Setup(Variant.SHORT))).table is None
    found = await core.do(OTHER, searching.search, Setup(Variant.LONG, 3))
    table = await core.load(Table, found.table)
    assert (found.id, table.match.terms.length) == (waiting.id, 3)
    assert {each.id for each in table.players.values()} == {ONE, OTHER}


async def test_a_place_that_comes_free_goes_to_the_first_who_waits(core):
    event = await core.add_event("Cup", places=1)
    for each in (ONE, OTHER, THIRD, ONE):
        event = await core.do(each, signups.sign_up, event.id)
    assert (event.entrants, event.waiting) == ([ONE], [OTHER, THIRD])
    await core.do(ONE, signups.withdraw, event.id)
    event = await core.load(ClubEvent, event.id)
    assert (event.entrants, event.waiting) == ([OTHER], [THIRD])
    with pytest.raises(Declined, match="sign-up is closed"):
        await core.do(ONE, signups.sign_up, event.id, late=timedelta(days=1))


async def test_a_booking_takes_a_place_and_the_organiser_is_told_once(core):
    lesson = await core.add_event("Lesson for beginners")
    await core.do(ONE, first_lessons.book, lesson.id, 1)
    [(reader, notice)] = core.told
    assert (reader, notice.asked, notice.bookings[0].number) == (ORGANISER, Asked.BOOKING, 1)
    await core.do(ONE, first_lessons.book, lesson.id, 1)
    assert (core.told, (await core.load(ClubEvent, lesson.id)).entrants) == ([], [ONE])
    assert await core.do(ONE, first_lessons.cancel, 1)
    assert [notice.asked for _, notice in core.told] == [Asked.CANCELLING]
    assert (await core.load(ClubEvent, lesson.id)).entrants == []


async def test_rounds_are_run_to_a_winner(core, cup):
    await publish_round(core, cup, 1)
    assert core.topics() == dict.fromkeys(PLAYERS, Topic.STATUS)
    await core.at(cup, ORGANISER, first_wins_everywhere)
    final = await publish_round(core, cup, 2)
    await core.at(cup, ORGANISER, first_wins_everywhere)
    assert core.topics() == dict.fromkeys((ORGANISER, *PLAYERS), Topic.OVER)
    assert (await core.load(Tournament, cup.id)).podium[0] == (1, final.pairings[0].first)


@pytest.mark.parametrize(("points", "ending"), [(3, Topic.RESULT), (4, Topic.DISPUTED)])
async def test_a_reported_result_stands_if_the_opponent_agrees(core, cup, points, ending):
    played = await publish_round(core, cup, 1)
    pairing, context = played.pairings[0], await core.do(ORGANISER, find_tournament, cup.id)
    winner, loser = map(context.account, pairing.people)
    stranger, claim = context.account(played.pairings[1].first), Outcome(pairing.first, 3)
    with pytest.raises(Declined):
        await core.at(cup, stranger, reporting.report, played.id, 1, claim)
    await core.at(cup, winner, reporting.report, played.id, 1, claim)
    assert core.topics() == {loser: Topic.REPORTED}
    answer = Outcome(pairing.first, points)
    assert await core.at(cup, loser, reporting.report, played.id, 1, answer) is ending
    assert core.topics()[winner] is ending
    stored = (await core.load(Tournament, cup.id)).rounds[0].pairings[0]
    assert stored.outcome == (claim if ending is Topic.RESULT else None)


async def test_the_core_itself_refuses_a_player_what_is_for_organisers(core, cup):
    played = await publish_round(core, cup, 1)
    for attempt in (
        lambda: core.do(ONE, organising.add, cup.details),
        lambda: core.do(ONE, organising.cancel, cup.id),
        lambda: core.do(ONE, setting_up.create, cup.id, online=True),
        lambda: core.at(cup, ONE, running.draw, 2),
        lambda: core.at(cup, ONE, running.take_back, played.id),
        lambda: core.at(cup, ONE, first_wins_everywhere),
    ):
        with pytest.raises(Declined, match="Only the club's organisers"):
            await attempt()


def test_importing_every_feature_registers_nothing_and_loads_no_screen():
    program = """
import importlib, pkgutil, sys
from redis.asyncio import Redis
for package in ("club", "coach", "history", "learn", "matches", "tournaments", "users", "wording"):
    for each in pkgutil.walk_packages([f"bot/{package}"], f"bot.{package}."):
        importlib.import_module(each.name)
from bot.storage import Store
from bot.timekeeping import Time
store, screens = Store(Redis(), Time()), ("aiogram", "bot.chat", "bot.telegram", "bot.web")
print(len(store.listeners), len(store.owners), [m for m in sys.modules if m.startswith(screens)])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "0 0 []\n"
