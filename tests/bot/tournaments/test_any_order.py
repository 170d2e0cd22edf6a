"""A tournament driven by a state machine, with what must hold whatever is done in any order."""

import asyncio
import os
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.club import organisers, organising, signups
from bot.club.details import Details
from bot.errors import Declined
from bot.locales import Language, Translator
from bot.settings import Settings
from bot.storage.store import Store, connect
from bot.tournaments import (
    adding,
    entry_list,
    refereeing,
    reporting,
    running,
    setting_up,
    taking_part,
)
from bot.tournaments.context import TournamentContext
from bot.tournaments.lookup import find_tournament
from bot.tournaments.news import PersonalNews, Topic
from bot.tournaments.record import Outcome
from bot.tournaments.refereeing import Later
from bot.users import Caller, Player
from bot.wording import protocol
from bot.wording.player_status import PlayerStatus
from bot.wording.spreadsheet import results_file
from bot.wording.tournament_news import news_text
from bot.wording.tournament_pictures import whole_bracket
from bot.wording.tournaments import round_lines
from rules.tournaments import System
from tests.manual_time import ManualTime

ORGANISER, PLAYERS, LENGTH = 1, range(2, 11), 3
EN = Translator(Language.ENGLISH)
ANY = st.integers(0, 63)
WINNERS = st.sampled_from([(0, 1), (1, 1), (0, 2), (1, 0), (0, None), (1, None), (None, None)])


def pick(items, n):
    return items[n % len(items)]


def outcome_of(pairing, way):
    seat, points = way
    return Outcome(None if seat is None else pairing.people[seat], points)


def words(news, people, table=None):
    return news_text(news, EN), PlayerStatus(news.context, table).texts(EN, people)


class Day(RuleBasedStateMachine):
    """The test gives it `run`, `redis` and `system`."""

    @initialize(size=st.integers(2, 8), limit=st.integers(1, 3), third=st.booleans())
    def begin(self, size, limit, third):
        self.store = Store(self.redis, ManualTime(datetime(2027, 3, 1, tzinfo=UTC)))
        self.store.settings = Settings(admins={ORGANISER})
        self.store.listeners = [(PersonalNews, self._hear)]
        self.told_out, self.id = set(), None
        self.run(self.redis.flushall())

        async def set_up(tx):
            for each in (ORGANISER, *PLAYERS):
                tx.save(Player(id=each, name=f"P{each}", client_language="en", reachable=True))
            await organisers.note_start(tx)
            boss = Caller(tx, await tx.load(Player, ORGANISER), tx.now)
            event = await organising.add(boss, Details(title="Cup", start=tx.now + timedelta(1)))
            for each in PLAYERS[:size]:
                await signups.sign_up(Caller(tx, await tx.load(Player, each), tx.now), event.id)
            context = await setting_up.create(boss, event.id, online=False)
            chosen = {"system": self.system, "limit": limit, "length": LENGTH, "third_place": third}
            context.tournament.rules = context.tournament.rules.model_copy(update=chosen)
            context.tournament.seed, self.id = size, event.id

        self.run(self.store.transact(set_up))
        self._load()

    def teardown(self):
        if hasattr(self, "store"):
            self.run(self.store.pipeline.close())

    def _load(self):
        self.context = self.run(self.store.transact(lambda tx: TournamentContext.load(tx, self.id)))
        self.now = self.context.tournament

    async def _hear(self, tx, told, reader):
        if told.people:
            self.heard.append((told, words(told.news, told.people, told.standings)))

    def do(self, account, act):
        """Act as that player, and check what everyone was told. False if it was refused."""

        async def work(tx):
            self.heard = []
            caller = Caller(tx, await tx.load(Player, account), tx.now)
            await act(caller, await find_tournament(caller, self.id))

        try:
            self.run(self.store.transact(work))
        except Declined:
            return False
        self._load()
        for told, said in self.heard:
            self._check_message(told, *said)
        return True

    def _check_message(self, told, news, status):
        now, [person], topic = self.now, told.people, told.news.topic
        assert status == PlayerStatus(self.context).texts(EN, told.people), (topic, status)
        assert bool(now.finished_at) == ("Your place" in status) or person not in now.players
        if topic in (Topic.OVER, Topic.PODIUM_CORRECTED, Topic.TABLE_CORRECTED, Topic.REOPENED):
            assert bool(now.finished_at) == (topic is not Topic.REOPENED), news
        if seat := re.search(r"Round (\d+), table (\d+). Your opponent: (\w+)", status):
            pairing = now.current.at_table(int(seat[2]))
            names = {self.context.roster.people[each].name for each in pairing.people}
            assert now.current.number == int(seat[1]) and pairing.outcome is None
            assert person in pairing.people and seat[3] in names
        if "You are out" in status:
            self.told_out.add(person)
        if "counts as a win" in status:
            assert self.system is not System.ROUND_ROBIN
        if "match for third place" in status:
            assert now.rules.third_place and not now.finished_at

    def tables(self, *, decided):
        return [
            (played.number, pairing.table)
            for played in self.now.rounds
            for pairing in played.pairings
            if pairing.second and bool(pairing.outcome) == decided
        ]

    def at(self, account, table, act):
        def at_table(caller, context):
            played = context.tournament.rounds[table[0] - 1]
            return act(caller, context, played, played.at_table(table[1]))

        return self.do(account, at_table)

    def account(self, n):
        return self.context.account(pick(self.now.entrants, n).person)

    @rule(n=ANY)
    def enter(self, n):
        player = pick(PLAYERS, n)
        self.do(player, taking_part.apply)
        self.do(ORGANISER, lambda caller, context: adding.admit(caller, context, player))

    @precondition(lambda self: self.now.between_rounds and not self.now.finished_at)
    @rule()
    def publish(self):
        async def act(caller, context):
            preview = await running.draw(caller, context, len(context.tournament.rounds) + 1)
            await running.publish(caller, context, preview.id)

        out = set(self.told_out)
        if self.do(ORGANISER, act):
            assert self.now.current.pairings
            assert not out & set(self.now.current.people)

    @precondition(lambda self: self.tables(decided=False))
    @rule(n=ANY, way=WINNERS)
    def record(self, n, way):
        def act(caller, context, played, pairing):
            return refereeing.enter_result(
                caller, context, played, pairing, outcome_of(pairing, way)
            )

        assert self.at(ORGANISER, pick(self.tables(decided=False), n), act)

    @precondition(lambda self: self.tables(decided=False))
    @rule(n=ANY, go_on=st.booleans())
    def finish_round(self, n, go_on):
        while self.tables(decided=False):
            self.record(0, ((n := n // 2) % 2, 1))
        if go_on and not self.now.finished_at:
            self.publish()

    @precondition(lambda self: self.tables(decided=False))
    @rule(n=ANY, seat=st.integers(0, 1), winner=st.integers(0, 1))
    def report(self, n, seat, winner):
        def act(caller, context, played, pairing):
            claim = outcome_of(pairing, (winner, 1))
            return reporting.report(caller, context, played.id, pairing.table, claim)

        table = pick(self.tables(decided=False), n)
        self.at(self.context.account(self.now.current.at_table(table[1]).people[seat]), table, act)

    @precondition(lambda self: self.tables(decided=True))
    @rule(n=ANY, way=WINNERS, later=st.sampled_from(Later))
    def correct(self, n, way, later):
        def act(caller, context, played, pairing):
            outcome = outcome_of(pairing, way)
            foreseen.append(refereeing.after_correction(context, played, pairing, outcome, later))
            return refereeing.enter_result(caller, context, played, pairing, outcome, later)

        foreseen, self.told_out = [], set()
        assert self.at(ORGANISER, pick(self.tables(decided=True), n), act)
        assert foreseen[-1].standings() == self.context.standings()

    @precondition(lambda self: self.tables(decided=True))
    @rule(n=ANY)
    def clear(self, n):
        self.told_out = set()
        self.at(ORGANISER, pick(self.tables(decided=True), n), refereeing.clear_result)

    @precondition(lambda self: self.now.entrants)
    @rule(n=ANY, by_organiser=st.booleans())
    def withdraw(self, n, by_organiser):
        person = pick(self.now.entrants, n).person
        if by_organiser:
            self.do(ORGANISER, lambda caller, context: entry_list.remove(caller, context, person))
        else:
            self.do(self.account(n), taking_part.withdraw)

    @precondition(lambda self: any(each.withdrawn for each in self.now.entrants))
    @rule(n=ANY)
    def come_back(self, n):
        entrant = pick([each for each in self.now.entrants if each.withdrawn], n)
        offered = taking_part.may_return(self.context, entrant)
        self.told_out = set()  # the match for third place may be on again
        assert self.do(self.context.account(entrant.person), taking_part.rejoin) == offered
        if not offered:
            self.do(ORGANISER, lambda c, context: entry_list.bring_back(c, context, entrant.person))

    @precondition(lambda self: self.now.started)
    @rule()
    def take_back(self):
        self.told_out = set()
        self.do(ORGANISER, lambda c, context: running.take_back(c, context, self.now.current.id))

    @precondition(lambda self: self.now.started and self.now.between_rounds)
    @rule()
    def end_early_or_go_on(self):
        if self.now.cut_short:
            assert self.do(ORGANISER, running.reopen)
        else:
            self.do(
                ORGANISER, lambda c, context: running.end_early(c, context, self.now.current.id)
            )

    @invariant()
    def all_holds(self):
        note(
            " | ".join(
                ", ".join(round_lines(self.context.in_full(), EN, e)) for e in self.now.rounds
            )
        )
        self.nobody_is_at_two_tables()
        self.nobody_who_has_left_is_waited_for()
        self.gold_is_shared_only_in_a_true_tie()
        self.no_place_contradicts_the_results()
        self.the_papers_can_be_made()

    def nobody_is_at_two_tables(self):
        for played in self.now.rounds:
            tables = [each.table for each in played.pairings if each.second]
            assert max(Counter(played.people).values()) == 1 and len(set(tables)) == len(tables)
            assert min(tables, default=1) == 1 and set(played.people) <= set(self.now.players)
            assert played is self.now.current or not played.playing

    def nobody_who_has_left_is_waited_for(self):
        playing = self.now.current.playing if self.now.started else []
        assert not [p for each in playing for p in each.people if self.now.entrant(p).withdrawn]

    def gold_is_shared_only_in_a_true_tie(self):
        table = self.context.standings()
        gold = [table[person] for place, person in self.now.podium if place == 1]
        assert bool(self.now.finished_at) == bool(self.now.places) >= bool(self.now.podium)
        if len(gold) > 1:
            tie_break = "buchholz" if self.system.swiss else "points"
            assert not self.system.eliminating
            assert len({(e.wins, e.wins_among_tied, getattr(e, tie_break)) for e in gold}) == 1

    def no_place_contradicts_the_results(self):
        if not self.now.finished_at:
            return
        table, places = self.context.standings(), self.now.places
        assert places == {p: each.place for p, each in self.context.trial().standings().items()}
        matches = [(each, p) for each in self.now.rounds for p in each.pairings if p.second]
        champions = {person for place, person in self.now.podium if place == 1}
        if self.system is System.KNOCKOUT:
            for _, pairing in matches:
                outcome = pairing.as_played or pairing.outcome
                assert champions.isdisjoint(set(pairing.people) - {outcome.winner})
                if outcome.points is not None:
                    assert places[outcome.winner] < places[pairing.opponent(outcome.winner)]
        elif self.system is System.SWISS_LOSSES:
            assert all(table[each].losses < self.now.rules.limit for each in champions)
        else:
            wins = [each.wins for each in table.values() if each.played]
            assert wins == sorted(wins, reverse=True)

    def the_papers_can_be_made(self):
        if self.now.started:
            context = self.context.in_full()
            assert len(protocol.cross_table(context, EN)) == len(self.now.players)
            assert results_file(context, EN) and protocol.notes(context, EN) is not None
            assert self.system is not System.KNOCKOUT or whole_bracket(context, EN).columns


@pytest.mark.parametrize("system", [each for each in System if each is not System.ARENA])
def test_a_tournament_in_any_order(system, redis_url, no_real_time_limits):
    """NARDY_EXAMPLES in the environment asks for a longer search."""
    examples = int(os.environ.get("NARDY_EXAMPLES", 25))
    limits = settings(
        max_examples=examples,
        stateful_step_count=40,
        derandomize=True,
        database=None,
        phases=[Phase.generate],  # shrinking would take minutes, and each step is printed anyway
        deadline=None,
        suppress_health_check=[*HealthCheck],
    )
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        redis = connect(redis_url)
        given = {"run": staticmethod(runner.run), "redis": redis, "system": system}
        try:
            run_state_machine_as_test(type("Day", (Day,), given), settings=limits)
        finally:
            runner.run(redis.aclose())
