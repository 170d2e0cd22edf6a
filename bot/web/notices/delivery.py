"""The core's notices, as entries in the inbox of whoever is signed in on the site."""

from collections.abc import Callable

from bot.club import reminder_times, subscriptions
from bot.club.announcements import Announcement
from bot.club.events import ClubEvent
from bot.club.notices import (
    Announced,
    Answered,
    Asked,
    BackupFailed,
    DatesAtRemovedVenue,
    Enquired,
    GroupMoved,
    GuestsHeldBack,
    PlacedInClass,
    ReminderDue,
    RequestClosed,
    TakenOffList,
    TeamChanged,
)
from bot.links import PageKind
from bot.locales import Language, Translator
from bot.matches.lobby.invites import InviteChanged, NobodyCame
from bot.matches.lobby.inviting import Challenged, ChallengeDeclined
from bot.matches.lobby.seek_alerts import OpponentWanted
from bot.matches.occasions import Occasion
from bot.matches.table import Table
from bot.matches.table_events import AttentionNeeded, MatchEnded, MatchOpened
from bot.storage import Transaction
from bot.storage.channels import announce
from bot.text import lines
from bot.tournaments.digest import DigestDue
from bot.tournaments.news import PersonalNews, Topic
from bot.users import Notice, Player, sessions
from bot.web.notices import inbox
from bot.web.notices.entries import (
    AnnouncementEntry,
    DigestEntry,
    Entry,
    InviteEntry,
    MatchEntry,
    ReminderEntry,
    TextEntry,
    TournamentEntry,
)
from bot.wording.bookings import (
    booking_texts,
    enquiry_headline,
    group_moved_text,
    request_closed_text,
)
from bot.wording.events import removed_venue_text
from bot.wording.lobby import nobody_came_text
from bot.wording.markup import without_commands
from bot.wording.player_status import PlayerStatus
from bot.wording.tournament_news import news_text


async def deliver(tx: Transaction, notice: Notice, reader: Player) -> None:
    """What one waits for in the lobby is for the Mini App too, which needs no session."""
    awaited = tx.links.origin and isinstance(notice, Challenged | ChallengeDeclined | NobodyCame)
    if (reader.on_site or awaited) and (entry := await _entry(tx, notice, reader)):
        await inbox.add(tx, reader, entry)


async def follow_table(tx: Transaction, event: MatchOpened | MatchEnded) -> None:
    """Call players to a new match, and tell those who were not there how one has ended."""
    table, ended = event.table, isinstance(event, MatchEnded)
    if table.computer or not tx.links.origin:
        return
    for seat in table.people:
        player = await tx.load_or_new(Player, table.players[seat].id)
        knows = isinstance(event, MatchEnded) and (table.pages[seat] or event.last_to_act is seat)
        # A match that one has waited for is for the Mini App too, which needs no session.
        wanted = player.on_site or ((table.owner or table.listed) and not ended)
        # Someone with a chat has most likely played it there.
        if wanted and not knows and not (ended and player.reachable and table.timed):
            await inbox.add(
                tx, player, _match_entry(tx, table, Occasion.RESULT if ended else Occasion.READY)
            )


async def follow_invite(tx: Transaction, changed: InviteChanged) -> None:
    for person in changed.invite.people if tx.links.origin else ():
        announce(tx, sessions.subject(person))


async def _entry(tx: Transaction, notice: Notice, reader: Player) -> Entry | None:
    match notice:
        case AttentionNeeded(table, seat, occasion) if not (table.live and table.pages[seat]):
            return _match_entry(tx, table, occasion)
        case ReminderDue():
            return await _reminder(tx, notice, reader)
        case Challenged(token) | OpponentWanted(token):
            return InviteEntry(subject=token, path="/app/lobby", pointer=True)
        case DigestDue(_, due):
            return DigestEntry(subject="digest", path="/app/digest", due=due, pointer=True)
        case Enquired():
            return await _enquiry_entry(tx, notice)
        case Announced(_, announcement_id):
            announcement = await tx.load(Announcement, announcement_id)
            about = {each.event for each in announcement.items} if announcement else set()
            path = "/app/schedule" if about else "/app/notices"
            path = f"/app/e/{about.pop()}" if len(about) == 1 else path
            return AnnouncementEntry(subject=announcement_id, path=path, told_as=reader.id)
        case PersonalNews() if notice.news.topic not in (Topic.MATCH_OPEN, Topic.SYSTEM_DROPPED):
            return _tournament_entry(notice)
    return _club_entry(notice, reader)


def _club_entry(notice: Notice, reader: Player) -> Entry | None:
    def entry(subject: str, page: str, word: Callable[[Translator], str]) -> Entry:
        return TextEntry(subject=subject, path=f"/app/{page}", texts=_in_each_language(word))

    match notice:
        case Answered(_, player) if player.id == reader.id:
            texts = _in_each_language(lambda tr: tr("✉️ The organiser has answered you."))
            return TextEntry(subject="answer", path="/app/contact", texts=texts, pointer=True)
        case PersonalNews(news) if news.topic is Topic.SYSTEM_DROPPED:
            dropped = news.context.tournament
            return entry(
                dropped.id,
                f"e/{dropped.id}",
                lambda tr: lines(f"🏁 {dropped.details.title}", news_text(news, tr)),
            )
        case NobodyCame(offer):
            return entry("nobody", "lobby", lambda tr: nobody_came_text(tr, offer))
        case ChallengeDeclined(name):
            return entry(
                "declined", "lobby", lambda tr: tr("{name} declines your challenge.", name=name)
            )
        case PlacedInClass(event):
            return entry(
                "lesson",
                f"e/{event.id}",
                lambda tr: tr("🎓 The organiser has booked your lesson."),
            )
        case GroupMoved(venue):
            return entry("group", "lesson", lambda tr: group_moved_text(tr, venue))
        case RequestClosed():
            return entry("group", "lesson", request_closed_text)
        case DatesAtRemovedVenue(count):
            return entry("venue", "organiser", lambda tr: removed_venue_text(tr, count))
        case TakenOffList(event):
            return entry(
                f"off:{event.id}",
                f"e/{event.id}",
                lambda tr: tr(
                    "The organiser has taken you off the list: {title}.", title=event.details.title
                ),
            )
        case GuestsHeldBack(event):
            return entry(
                f"held:{event.id}",
                f"organiser/e/{event.id}",
                lambda tr: tr(
                    "Guests are waiting for you to give them places: {title}.",
                    title=event.details.title,
                ),
            )
        case TeamChanged(player) if player.id == reader.id:
            return entry("team", "", lambda tr: tr("You are no longer an organiser."))
        case TeamChanged():
            return entry("team", "organiser", lambda tr: tr("The list of organisers has changed."))
        case BackupFailed():
            return entry("backup", "organiser", lambda tr: tr("⚠️ The last nightly backup failed."))
    return None


async def _enquiry_entry(tx: Transaction, notice: Enquired) -> Entry:
    person, bookings, texts = notice.player.id, notice.bookings, {}
    for tr in map(Translator, Language):
        about = await booking_texts(tx, tr, bookings, person)
        texts[tr.language] = lines(enquiry_headline(tr, notice.asked), *about)
    subject = f"{person}:{bookings[0].number if bookings else notice.asked.name}"
    # Whoever has cancelled is no longer on the organisers' own page.
    page = "notices" if notice.asked is Asked.CANCELLING else "organiser"
    return TextEntry(subject=subject, path=f"/app/{page}", texts=texts, person=person, pointer=True)


def _match_entry(tx: Transaction, table: Table, occasion: Occasion) -> Entry:
    return MatchEntry(
        subject=table.id,
        path=tx.links.path(PageKind.MATCH, table.id),
        occasion=occasion,
        decision=table.match.decision,
        opens=(table.timed or table.owner is not None) and occasion is Occasion.READY,
    )


async def _reminder(tx: Transaction, notice: ReminderDue, reader: Player) -> Entry | None:
    """A mailing may be repeated, and a reminder is not."""
    event, subscription = (
        await tx.load(ClubEvent, notice.event),
        await subscriptions.subscription_at(tx, notice.place),
    )
    due = (
        event
        and subscription
        and await reminder_times.latest_due(tx, subscription, event, notice.begun)
    )
    earlier = (await tx.load_or_new(inbox.Inbox, reader.id)).entries
    told = (e.due for e in earlier if isinstance(e, ReminderEntry) and e.subject == notice.event)
    if not due or due in told:
        return None
    return ReminderEntry(subject=notice.event, path=f"/app/e/{notice.event}", due=due)


def _tournament_entry(told: PersonalNews) -> Entry:
    news, tournament = told.news, told.news.context.tournament

    def word(tr: Translator) -> str:
        own = (
            PlayerStatus(news.context, told.standings).texts(tr, told.people) if told.people else ""
        )
        return lines(f"🏁 {tournament.details.title}", without_commands(news_text(news, tr)), own)

    path = f"/app/e/{tournament.id}"
    if tournament.arena or tournament.cup:
        path = news.context.tx.links.path(PageKind.TOURNAMENT, tournament.id)
    if told.as_organiser and not told.people:
        path = f"/app/organiser/e/{tournament.id}" + "/desk" * (not tournament.rules.online)
    return TournamentEntry(
        subject=tournament.id,
        path=path,
        texts=_in_each_language(word),
        stage=tournament.stage,
        opens=news.topic is Topic.CHECK_IN,
        pointer=news.topic is Topic.NEXT_GAME,
        pushed=news.topic is not Topic.NEXT_GAME,
    )


def _in_each_language(word: Callable[[Translator], str]) -> dict[Language, str]:
    return {language: word(Translator(language)) for language in Language}
