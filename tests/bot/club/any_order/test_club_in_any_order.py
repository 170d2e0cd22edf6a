"""The club driven by a state machine. After each step every screen, post and reminder agrees with
the schedule, and everyone affected has been told once.

The organiser acts through the core. Two families use the real chat, and a third the site.
"""

import asyncio
import os
import re
from datetime import UTC, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.club import club_changes, events, organising
from bot.club.club_record import current_club
from bot.club.clubfile import Club, Venue
from bot.club.details import Details, VenueRef
from bot.club.files import read_schedule
from bot.club.importing import undo, uploads
from bot.errors import Declined
from bot.users import Caller, Player
from bot.web.notices import inbox
from tests.bot.club.any_order.truth import check_post, facts_of, standing_text
from tests.bot.web.conftest import pages  # noqa: F401
from tests.bot.web.steps import sign_up

ANY, FAMILY = st.integers(0, 63), st.integers(0, 2)
ZONES = [ZoneInfo("Europe/Moscow"), ZoneInfo("Asia/Yekaterinburg")]
GUEST = 2


def pick(items, n):
    return items[n % len(items)]


class ClubLife:
    """The steps, and a model of what they should lead to."""

    def __init__(self, site):
        self.site, self.stage, self.numbers = site, site.stage, count(1)
        self.zone, self.listed, self.past, self.rows = ZONES[0], {}, {}, {}
        self.addresses = {name: self.fresh("Street") for name in "ab"}
        self.places = {}
        """By event and family: the numbers of its pupils, and None for a sign-up of one's own."""

    def fresh(self, word):
        return f"{word} {next(self.numbers) + 100}"

    async def begin(self):
        stage, telegram = self.stage, self.stage.telegram
        self.boss, *self.users = (telegram.user(name) for name in ("Boss", "Ann", "Bob"))
        await stage.stop()
        await stage.__aenter__()
        await stage.start(admins={self.boss.id})
        self.group = telegram.group("Club", [self.boss], admins=[self.boss])
        await stage.say(self.boss, "/subscribe@nardy_bot", self.group)
        self.menus = [await stage.say(user, "/id") for user in self.users]
        venues = [Venue(id=name, address=address) for name, address in self.addresses.items()]
        await self.organise(club_changes.save, Club(), Club(venues=venues), None)
        await self.add(0, weekly=True)
        await self.load()
        first, _, _, skipped, *_ = self.listed
        await self.organise(organising.cancel, skipped)
        self.guest = await sign_up(self.site, f"/app/e/{first}", "Gia")
        self.ids = [*(user.id for user in self.users), self.guest.id]
        self.places[first, GUEST] = {None}
        for family in (0, 1):
            await self.load()
            await self.book(family, family, family)
        await self.load()

    async def organise(self, act, *given, **named):
        async def work(tx):
            return await act(
                Caller(tx, await tx.load(Player, self.boss.id), tx.now), *given, **named
            )

        try:
            return await self.stage.app.store.transact(work) or True
        except Declined:
            return False
        finally:
            await self.stage.settle()

    async def load(self):
        listed = await self.stage.app.store.transact(events.upcoming)
        now = self.stage.time.now()
        self.past |= {e.id: e for e in self.listed.values() if e.details.start <= now}
        self.listed = {each.id: each for each in listed}
        self.places = {key: held for key, held in self.places.items() if key[0] in self.listed}

    def event(self, n):
        """Mostly one that somebody is on."""
        busy = [each for each in self.listed.values() if each.people]
        return pick(busy if n % 4 and busy else [*self.listed.values()][:8], n // 4)

    def start(self, n):
        day = self.stage.time.now().astimezone(self.zone) + timedelta(days=2 + n % 9)
        return day.replace(hour=13 + n % 5, minute=0, second=0, microsecond=0).astimezone(UTC)

    async def add(self, n, weekly):
        title = self.fresh("Cup" if n % 3 == 2 else "Lesson")
        where = VenueRef(id=pick("ab", n))
        details = Details(title=title, start=self.start(n), venue=where, fee="500 ₽", places=3)
        await self.organise(organising.add, details, [] if weekly else None)

    async def edit(self, n, what, series):
        event = self.event(n)
        value = {
            "title": self.fresh("Group"),
            "fee": f"{next(self.numbers)}0 ₽",
            "venue": pick([*self.addresses.values(), self.fresh("Street")], n),
            "places": 1 + n % 5,
            "start": (event.slot or event.details.start) + timedelta(days=n % 2, hours=n % 3 - 1),
        }[what]
        if what == "start" and not 11 <= value.astimezone(self.zone).hour <= 20:
            return
        if await self.organise(organising.change, event.id, {what: value}, series=series):
            await self.load()
            changed = self.listed[event.id].details
            assert changed.kind is event.details.kind
            for later in self.listed.values() if series and event.series else ():
                if later.series == event.series and later.details.start > changed.start:
                    if what != "start":
                        assert later.slot or getattr(later.details, what) == getattr(changed, what)
                    elif not later.slot:
                        assert not (later.details.start - changed.start) % timedelta(weeks=1)

    async def cancel(self, n, series):
        await self.organise(organising.cancel, self.event(n).id, series=series)

    async def restore(self, n, series):
        if cancelled := [each for each in self.listed.values() if each.cancelled]:
            await self.organise(organising.reinstate, pick(cancelled, n).id, series=series)

    async def change_club(self, name=None, keep_clock=True):
        """Move that venue or, with none, change the time zone."""
        now, starts = self.stage.time.now(), (self.listed | self.past).values()
        if not name and any(abs(each.details.start - now) < timedelta(hours=3) for each in starts):
            return  # the model does not follow an event that crosses the present
        before = await self.stage.app.store.transact(current_club)
        clock = {e.id: (facts_of(e, self.zone, self.addresses), e) for e in self.listed.values()}
        if name:
            self.addresses[name] = self.fresh("Street")
        else:
            self.zone = ZONES[self.zone is ZONES[0]]
        venues = [Venue(id=name, address=address) for name, address in self.addresses.items()]
        after = Club(venues=venues, timezone=self.zone.key)
        assert await self.organise(club_changes.save, before, after, None, keep_clock=keep_clock)
        await self.load()
        for event in () if name else self.listed.values():
            facts, was = clock[event.id]
            if keep_clock:
                assert facts_of(event, self.zone, self.addresses) == facts
            else:
                assert event.details.start == was.details.start

    async def import_file(self, n):
        """A new version of one sheet: with more rows, a row changed, or a row cancelled."""
        for extra in range(2 - n % 2) if n % 3 == 0 or not self.rows else ():
            self.rows[self.fresh("Lesson")] = self.row(n + extra, "")
        if n % 3:
            self.rows[pick([*self.rows], n)] = self.row(n, "cancelled" * (n % 5 == 0))
        table = "".join(f"{title};{row}\n" for title, row in self.rows.items())
        raw = f"Title;Date;Venue;Fee;Status\n{table}".encode()

        async def load(caller):
            read = read_schedule(caller.tr, raw, caller.at, self.zone)
            upload = uploads.Upload(
                id=self.boss.id, token="t", file="a.csv", entries=read.entries, whole=[]
            )
            asked = (await uploads.preview(caller, upload)).questions
            upload.answers = {each.key: False for each in asked}
            await uploads.preview(caller, upload)
            return await uploads.apply(caller, "t")

        await self.organise(load)

    def row(self, n, status):
        when = f"{self.start(n).astimezone(self.zone):%d.%m.%Y %H:%M}"
        return f"{when};{self.addresses[pick('ab', n)]};{n + 1}00 ₽;{status}"

    async def undo_import(self):
        await self.organise(undo.undo_import, "t")

    async def press(self, family, data):
        """Press a button on an old screen. False if that is refused."""
        press = self.users[family].press_data(self.menus[family], data)
        await self.stage.settle()
        return not re.search(
            "no place for one|stays where|Cancelled|is cancelled\\.|no longer", press.text or ""
        )

    async def post(self, address, do, **fields):
        await self.guest.press({"action": address, "fields": [["do", do]]}, **fields)
        return self.guest.status == 200

    async def book(self, n, family, number):
        event = self.event(n)
        if event.cancelled or event.details.is_tournament:
            return
        # A booking in a cancelled class outlasts its date.
        elsewhere = self.booked(family, number) or any(e.cancelled for e in self.past.values())
        if family == GUEST:
            chosen = {"choice": event.id, "for": "move" * bool(elsewhere) + str(number)}
            done = await self.post("/app/lesson", "book", **chosen)
        else:
            action = "move" if elsewhere else "book"
            done = await self.press(family, f"book:{action}:{event.id}:{number}")
        if done:
            self.unbook(family, number)
            held = self.places.setdefault((event.id, family), set())
            held -= {None} if number == 0 else set()
            held.add(number)

    def booked(self, family, number):
        return [key for key, held in self.places.items() if key[1] == family and number in held]

    def unbook(self, family, number):
        for key in self.booked(family, number):
            self.places[key].remove(number)
            if not self.places[key]:
                del self.places[key]

    async def cancel_booking(self, family, number):
        if family == GUEST:
            await self.post("/app/lesson", "cancel", **{"for": number})
        else:
            await self.press(family, f"book:cancel::{number}")
        self.unbook(family, number)

    async def join_or_leave(self, n, family, action):
        event = self.event(n)
        if family == GUEST:
            done = await self.post(f"/app/e/{event.id}", action)
        else:
            done = await self.press(family, f"e:{action}:{event.id}")
        assert not (done and event.cancelled)
        if done and action == "leave":
            self.places.pop((event.id, family), None)
        elif done and 0 not in (held := self.places.setdefault((event.id, family), set())):
            held.add(None)

    async def pass_next_event(self):
        """Its reminders are right when they come, and each of its families has one."""
        if not (live := [each for each in self.listed.values() if not each.cancelled])[1:]:
            return
        known = [len(user.chat.messages) for user in self.users]
        in_time = live[0].details.start - self.stage.time.now() > timedelta(hours=3)
        await self.stage.wait_until(live[0].details.start, plus=60)
        for family, user in enumerate(self.users):
            reminded = set()
            for message in user.chat.messages[known[family] :]:
                [event] = (b.data[7:] for b in message.buttons if b.data.startswith("e:more:"))
                self.facts(event, family).check(message.text)
                assert (event, family) in self.places and not self.listed[event].cancelled
                reminded.add(event)
            assert not (in_time and (live[0].id, family) in self.places) or live[0].id in reminded

    def facts(self, event_id, family=None):
        pays = None in self.places.get((event_id, family), {None})
        pupils = self.listed[event_id].pupils.get(self.ids[family], []) if not pays else []
        pays |= any(not each.first for each in pupils)
        return facts_of(self.listed[event_id], self.zone, self.addresses, pays)

    def views(self):
        """All that each family has to hear of, if it changes."""
        views = {}
        for event_id, family in self.places:
            event, facts = self.listed[event_id], self.facts(event_id, family)
            placed = self.ids[family] in event.entrants
            views[event_id, family] = not facts.cancelled and (facts, event.details.start, placed)
        return views

    async def messages(self):
        """Each family's, by their numbers. The site shows a notice only while it is true."""

        async def notices(tx):
            return await inbox.read(tx, await tx.load(Player, self.ids[GUEST]))

        on_site = {e.number: text for e, text in await self.stage.app.store.transact(notices)}
        return [*({m.id: m for m in user.chat.messages} for user in self.users), on_site]

    async def step(self, act, *given, actor=None, **named):
        await self.stage.wait(15 * 60)
        await self.load()
        if not self.listed:
            await self.add(0, weekly=True)
            await self.load()
        views, counts = self.views(), await self.messages()
        await act(self, *given, **named)
        await self.load()
        now, told = self.views(), await self.messages()
        for family in {0, 1, GUEST} - {actor} if act is not ClubLife.pass_next_event else ():
            changed = [
                k for k in views.keys() & now.keys() if k[1] == family and views[k] != now[k]
            ]
            new = [each for n, each in told[family].items() if n > max(counts[family], default=0)]
            assert len(new) == bool(changed), (family, changed, new)
            if changed and family != GUEST:
                self.check_news(new[0], [key[0] for key in changed], family)
        for notice in told[GUEST].values():
            own = [self.facts(each) for each in self.listed]
            assert set(re.findall(r"Street \d+", notice)) <= {e.address for e in own}, notice
        self.check_places()
        await self.check_screens()

    def check_news(self, message, changed, family):
        check_post(message, {each: self.facts(each, family) for each in self.listed})
        assert all(self.listed[each].details.title in message.text for each in changed)

    def check_places(self):
        for event in self.listed.values():
            held = {self.ids[f]: each for (e, f), each in self.places.items() if e == event.id}
            assert sorted(event.people) == sorted(held)
            assert event.taken == sum(len(held[each]) for each in event.entrants)
            free = (event.details.places or 99) - event.taken
            waits = (each for each in event.waiting if each != self.ids[GUEST])
            assert event.cancelled or all(len(held[each]) > free for each in waits)

    async def check_screens(self):
        listed = {each: self.facts(each) for each in self.listed}
        for post in self.group.messages[2:]:
            keys, past = {each.data for each in post.buttons}, self.past.values()
            titles = re.findall(r"\w+ \d+", post.text) if "e:all:" in keys else []
            gone_by = any(f"e:more:{e.id}" in keys or e.details.title in titles for e in past)
            if not (post.text.startswith(("🔔", "✔️")) or gone_by):
                check_post(post, listed)
        family = next(self.numbers) % 3
        own = [event for event, holder in self.places if holder == family]
        for event in own[:2]:
            if family == GUEST:
                await self.guest.open(f"/app/e/{event}")
                text = re.sub("<[^>]*>", "", self.guest.source.partition("<main>")[2])
                self.facts(event, family).check(text.partition("Other dates")[0])
            else:
                await self.press(family, f"e:open:{event}")
                self.facts(event, family).check(standing_text(self.menus[family]))
        if family == GUEST:
            lesson = await self.guest.open("/app/lesson")
        else:
            await self.press(family, "book:cancel::6")
            lesson = self.menus[family].text
        for event in own:
            facts, pupils = listed[event], self.places[event, family] - {None}
            line = f"{facts.short_day} {facts.time} · {facts.title} · {facts.address}"
            assert len(re.findall(rf"For [\w ]+ · {line}", lesson)) >= len(pupils), lesson
            assert not (pupils and facts.cancelled) or f"{line} · cancelled" in lesson


class Machine(RuleBasedStateMachine):
    """The test gives it `run` and `site`."""

    @initialize()
    def begin(self):
        self.club = ClubLife(self.site)
        self.run(self.club.begin())

    def step(self, *given, **named):
        self.run(self.club.step(*given, **named))

    @rule(n=ANY, weekly=st.booleans())
    def add(self, n, weekly):
        self.step(ClubLife.add, n, weekly)

    @rule(n=ANY, what=st.sampled_from(["title", "fee", "venue", "places"]), series=st.booleans())
    def edit(self, n, what, series):
        self.step(ClubLife.edit, n, what, series)

    @rule(n=ANY, series=st.booleans())
    def move(self, n, series):
        self.step(ClubLife.edit, n, "start", series)

    @rule(n=ANY, series=st.booleans())
    def cancel(self, n, series):
        self.step(ClubLife.cancel, n, series)

    @rule(n=ANY, series=st.booleans())
    def restore(self, n, series):
        self.step(ClubLife.restore, n, series)

    @rule(venue=st.sampled_from(["a", "b", None]), keep_clock=st.booleans())
    def change_club(self, venue, keep_clock):
        self.step(ClubLife.change_club, venue, keep_clock)

    @rule(n=ANY)
    def import_file(self, n):
        self.step(ClubLife.import_file, n)

    @rule()
    def undo_import(self):
        self.step(ClubLife.undo_import)

    @rule(n=ANY, family=FAMILY, number=st.integers(-1, 2))
    def book(self, n, family, number):
        self.step(ClubLife.book, n, family, number, actor=family)

    @rule(family=FAMILY, number=st.integers(0, 1))
    def cancel_booking(self, family, number):
        self.step(ClubLife.cancel_booking, family, number, actor=family)

    @rule(n=ANY, family=FAMILY, action=st.sampled_from(["join", "leave"]))
    def join_or_leave(self, n, family, action):
        self.step(ClubLife.join_or_leave, n, family, action, actor=family)

    @rule()
    def pass_next_event(self):
        self.step(ClubLife.pass_next_event)


async def test_the_club_in_any_order(pages):  # noqa: F811
    """NARDY_EXAMPLES in the environment asks for a longer search."""
    limits = settings(
        max_examples=int(os.environ.get("NARDY_EXAMPLES", 6)),
        stateful_step_count=25,
        derandomize=True,
        database=None,
        phases=[Phase.generate],  # shrinking would take minutes, and each step is printed anyway
        deadline=None,
        suppress_health_check=[*HealthCheck],
    )
    loop = asyncio.get_running_loop()

    def run(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    # Hypothesis cannot await, so it has a thread of its own while the bot has the loop.
    machine = type("Machine", (Machine,), {"run": staticmethod(run), "site": pages})
    await asyncio.to_thread(run_state_machine_as_test, machine, settings=limits)
