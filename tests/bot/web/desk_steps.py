"""What the tests of the desk, the clock and the public page do again and again."""

from bot.links import PageKind
from bot.tournaments.context import TournamentContext
from tests.bot.web.steps import add_event

SEED = 1
SURNAMES = ["Сомов", "Галстян", "Дроздов", "Константинопольский", "Орлов", "Ким", "Белых", "Ильин"]
NAMES = [f"{last} {first}" for first in ("Пётр", "Арам", "Святослав") for last in SURNAMES]


class Desk:
    """One tournament over the board, and its organiser's browser with scripts off."""

    def __init__(self, pages, organiser, event):
        self.pages, self.organiser, self.event = pages, organiser, event
        self.id, self.url = (
            event.rpartition("/")[2],
            event.replace("/e/", "/organiser/e/") + "/desk",
        )
        self.links = pages.stage.app.store.links
        self.public = self.links.url(PageKind.TOURNAMENT, self.id)

    @classmethod
    async def set_up(cls, pages, organiser, names=(), **rules):
        about = {"fee": "500 ₽", "venue": "Химки, Ленинградская, 1", "day": "2027-03-01"}
        desk = cls(
            pages, organiser, await add_event(organiser, "Кубок весны", time="13:00", **about)
        )
        await organiser.press("Run it over the board")
        await pages.stage.app.store.transact(desk._fix_the_draw)
        if names:
            await organiser.press("add", names="\n".join(names))
        if rules:
            await desk.press("/more", "format", **rules)
        return desk

    async def _fix_the_draw(self, tx):
        (context := await TournamentContext.load(tx, self.id)).tournament.seed = SEED
        context.save()

    async def press(self, page, label, **typed):
        await self.organiser.open(self.url + page)
        return await self.organiser.press(label, **typed)

    async def publish(self):
        await self.press("", "draw")
        return await self.organiser.press("publish")

    async def finish_round(self):
        """The first player of each table wins."""
        tournament = await self.state()
        score = f"{tournament.rules.length}:{{}}".format
        typed = (f"стол {p.table} {score(p.table % 3)}" for p in tournament.current.playing)
        return await self.press("", "typed", results="\n".join(typed))

    async def play_out(self):
        while not (await self.state()).finished_at:
            if (await self.state()).between_rounds:
                await self.publish()
            await self.finish_round()

    async def context(self):
        store = self.pages.stage.app.store
        return await store.transact(lambda tx: TournamentContext.load(tx, self.id))

    async def state(self):
        return (await self.context()).tournament

    async def names_at(self, table):
        context = await self.context()
        people = context.tournament.current.at_table(table).people
        return [context.roster.people[each].name for each in people]

    async def table_url(self, table, round_number=0):
        played = (await self.state()).rounds[round_number - 1]
        return f"{self.url}/t/{played.id}/{table}"

    def clock_url(self, table):
        return self.links.url(PageKind.CLOCK, f"{self.id}.{table}")

    async def on_phone(self, phone, page="", **options):
        """The same organiser in a real browser."""
        opened = await phone(f"{self.pages.origin}/app/privacy", **options)
        cookies = self.organiser.http.cookie_jar
        await opened.context.add_cookies(
            [{"name": e.key, "value": e.value, "url": f"{self.pages.origin}/app/"} for e in cookies]
        )
        await opened.goto(self.url + page)
        return opened
