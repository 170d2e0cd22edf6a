"""A club at work, for tests that need one of everything in Redis."""

from bot.club.events import upcoming
from bot.locales import Language
from bot.users import Player
from bot.web.notices import entries, inbox
from tests.bot.web.study_steps import state
from tests.command import EXAMPLE_CLUB
from tests.pages import serving_pages
from tests.rules.test_mat_reader import MATCH
from tests.stage import board, find, picture


async def busy_club(stage):
    """Leaves records of nearly every kind, with matches in progress."""
    ann, bob = stage.telegram.user("Ann"), stage.telegram.user("Bob")
    await stage.stop()
    await stage.start(admins={ann.id}, club=EXAMPLE_CLUB)

    async def visit(user, command, *labels):
        await stage.say(user, command)
        for label in labels:
            await stage.tap(user, label)

    await stage.begin("/sprint 1", ann, bob)
    await stage.play_until("🏆", ann, bob)
    await stage.tap(ann, "Review")
    ann.send_document("match.mat", MATCH.encode())
    await stage.settle()
    await visit(ann, "/event каждую субботу в 12 Cup", "Save", "Sign up")
    await visit(ann, "/season", "New season")
    for answer in ("Spring", "2027"):
        await visit(ann, answer)
    news = stage.telegram.group("News", [ann], admins=[ann])
    await stage.say(ann, "/subscribe@nardy_bot", news)
    await visit(bob, "/lesson", "New group", "For me", "phone")
    await visit(ann, "/week", "Who is waiting", "Bob", "Mute")
    await visit(ann, "/organisers", "Add")
    await visit(ann, "/setup")
    await visit(ann, "/announce")
    ann.send_photo(picture(), "News")
    await stage.settle()
    await visit(
        ann, "/event 05.03.2027 19:00 Evening cup", "Save", "Manage", "Run", "Over", "Done", "Add"
    )
    await visit(ann, "Арам, Борис, Гоар", "Back", "Draw", "Publish")
    await visit(ann, "стол 1 7:2")
    await visit(ann, "/export")
    await visit(ann, "/learn", "Long", "20→13")
    await visit(ann, "/puzzle")
    while find(board(ann), "→"):
        await stage.tap(ann, "→")
    await stage.tap(ann, "every day")
    await visit(ann, "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    await visit(bob, "/puzzle")
    await visit(bob, "/lobby", "Show me as free", "Tell me", "Long")
    await visit(bob, "/play", "search")
    await visit(bob, "/reminders", "weekly digest")
    await stage.say(ann, "/lobby@nardy_bot", news)
    await stage.tap(ann, "Arena", await stage.say(ann, "/cup@nardy_bot", news))
    await visit(bob, "/computer", "Long", "Ready")
    group = stage.telegram.group("Club", [ann, bob], supergroup=False)
    await stage.tap(bob, "Accept", await stage.say(ann, "/short@nardy_bot", group))
    group.migrate()
    await visit(ann, "/schedule", "Cup", "Manage", "Write")
    await visit(ann, "Hello")
    ann.send_document("b.csv", b"Title;Date\nFinal;2.12.2027")
    await stage.settle()
    await stage.tap(ann, "Import")
    ann.send_document("a.csv", b"Title;Date\nOpen;1.12.2027")
    await stage.settle()
    players = await stage.begin("/sprint", ann, bob)
    await stage.play_on(*players)
    await visit(ann, "/event")
    return players


async def busy_site(stage):
    """Adds the records of a guest, with every kind of notice."""
    async with serving_pages(stage, admins=stage.app.settings.admins) as pages:
        guest = await pages.visit("/app/contact")
        await guest.press("Send", name="Gia", text="When?")
        await guest.open("/app/schedule")
        await guest.follow("Cup")
        await guest.press("Sign up")
        for page, button in [("together", "Play"), ("me", "another browser"), ("friend", "link")]:
            await guest.open(f"/app/{page}")
            await guest.press(button)
        await (await pages.visit(str(guest.url))).press("Play")
        player = await pages.visit(user=stage.telegram.user("Eve"))
        await state(player, "/app/position?dice=31", do="analyse")

        async def notify(tx):
            [cup] = await upcoming(tx, most=1)
            about, texts = {"subject": cup.id, "path": "/app/"}, dict.fromkeys(Language, "Hello")
            for entry in (
                entries.TextEntry(**about, texts=texts),
                entries.TournamentEntry(**about, texts=texts, stage=""),
                entries.InviteEntry(**about),
                entries.DigestEntry(**about, due=tx.now),
                entries.ReminderEntry(**about, due=tx.now),
                entries.AnnouncementEntry(**about, told_as=guest.id),
            ):
                await inbox.add(tx, await tx.load(Player, guest.id), entry)

        await stage.app.store.transact(notify)
