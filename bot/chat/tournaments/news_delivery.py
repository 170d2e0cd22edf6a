"""A tournament's news as messages to its players, its organisers and the club's groups."""

from bot.chat import Page
from bot.chat.html import plain, visible_text
from bot.chat.late_messages import TournamentMessage
from bot.chat.pictures import Picture
from bot.chat.tournaments import player_keys
from bot.chat.tournaments.organiser import request_keys
from bot.chat.tournaments.presses import OrganiserAction, PlayerAction, key, press_of
from bot.chat.tournaments.screens import heading
from bot.locales import Translator
from bot.storage import Place, Transaction
from bot.telegram.messages import send_document, send_text
from bot.telegram.screens import Row, Screen, button
from bot.text import lines, paragraphs, utf16_length
from bot.tournaments.context import TournamentContext
from bot.tournaments.news import News, PersonalNews, Topic, club_chats
from bot.tournaments.record import Round
from bot.users import Player
from bot.wording import tournament_pictures
from bot.wording.player_status import PlayerStatus
from bot.wording.spreadsheet import results_file, results_file_name
from bot.wording.tournament_news import news_text
from bot.wording.tournaments import MEDALS, no_medals_text, round_lines

_LONGEST_MESSAGE = 4096
_ENDINGS = (Topic.OVER, Topic.PODIUM_CORRECTED)


async def deliver(tx: Transaction, told: PersonalNews, reader: Player) -> None:
    """A player is also told what to do now, and anyone gets the buttons for what is needed."""
    news, tr, place = told.news, reader.tr, Place(reader.id)
    context, tournament, pairing = news.context, news.context.tournament, news.pairing
    more, rows = "", list[Row]()
    if told.people and news.topic is not Topic.SYSTEM_DROPPED:
        status = PlayerStatus(context, told.standings)
        more, rows = status.texts(tr, told.people), player_keys.next_steps(status, tr, told.people)
    if news.topic is Topic.TABLE_CORRECTED and told.as_organiser:
        await send_spreadsheet(context, tr, place, news_text(news, tr))
        return
    if news.topic in _ENDINGS:
        _send_podium(news, place, tr, more, player_keys.results_row(tournament, tr))
        if told.as_organiser:
            await send_spreadsheet(context, tr, place)
        return
    onward = key(tr("🏁 Tournament"), tournament, PlayerAction.OPEN)
    if told.as_organiser:
        onward = key(tr("🛠 Run the tournament"), tournament, OrganiserAction.PANEL)
        if who := news.applicant:
            more, rows = request_keys.offer(context.in_full(), tr, who)
        elif news.round and pairing:
            n = pairing.table
            table = press_of(OrganiserAction.TABLE, tournament.id, news.round.id, n)
            rows = [[button(tr("Table {n}", n=n), table, "primary")]]
    text = lines(heading(tournament), plain(news_text(news, tr)), plain(more))
    scored = pairing and pairing.outcome and pairing.outcome.points is not None
    silent = (bool(scored) and news.topic is Topic.RESULT) or news.topic is Topic.NEXT_GAME
    if news.topic in (Topic.NOT_HELD, Topic.CALLED_OFF, Topic.SYSTEM_DROPPED):
        onward = Page.LOBBY.button(tr("🔎 Find an opponent"))
    _send_news(context, place, Screen.of(text, *rows, [onward]), silent=silent)


async def post_in_groups(tx: Transaction, news: News) -> None:
    context, tournament = news.context, news.context.tournament
    for place, tr in (await club_chats(context)).items():
        keys = player_keys.in_group(context, tr)[0]
        if news.topic in _ENDINGS:
            _send_podium(news, place, tr, "", keys)
            if not tournament.cup:
                await send_spreadsheet(context, tr, place)
        elif news.topic is Topic.TABLE_CORRECTED:
            await send_spreadsheet(context, tr, place, news_text(news, tr))
        elif news.topic is Topic.ROUND and news.round:
            _send_round(context, news.round, place, tr, keys)
        else:
            text = lines(heading(tournament), plain(news_text(news, tr)))
            _send_news(context, place, Screen.of(text, keys))


def _send_news(
    context: TournamentContext, place: Place, screen: Screen, *, silent: bool = False
) -> None:
    tx, tournament = context.tx, context.tournament
    TournamentMessage(
        place=place,
        screen=screen,
        silent=silent,
        posted_at=tx.now,
        tournament=tournament.id,
        stage=tournament.stage,
    ).post(tx)


async def send_spreadsheet(
    context: TournamentContext, tr: Translator, place: Place, why: str = ""
) -> None:
    tournament = context.tournament
    back = key(tr("🏁 Tournament"), tournament, PlayerAction.OPEN)
    name, caption = (
        await results_file_name(context),
        Screen.of(lines(heading(tournament), why), [back]),
    )
    send_document(context.tx, place, name, results_file(context, tr), caption)


def _send_round(
    context: TournamentContext, shown: Round, place: Place, tr: Translator, keys: Row
) -> None:
    """A round is one message, or a file if it is too long."""
    title = lines(heading(context.tournament), tr("<b>Round {n}</b>", n=shown.number))
    text = paragraphs(title, plain(lines(*round_lines(context, tr, shown))))
    if utf16_length(visible_text(text)) <= _LONGEST_MESSAGE:
        _send_news(context, place, Screen.of(text, keys))
    else:
        name, content = f"round-{shown.number}.txt", visible_text(text).encode("utf-8-sig")
        send_document(context.tx, place, name, content, Screen.of(title, keys))


def _send_podium(news: News, place: Place, tr: Translator, own: str, keys: Row) -> None:
    seen, tournament = news.context, news.context.tournament
    title = lines(heading(tournament), news_text(news, tr), no_medals_text(tr, tournament))
    best = lines(*(f"{MEDALS[at]} {seen.name(tr, p)}" for at, p in tournament.podium[:8]))
    if best:
        screen = Screen.of(paragraphs(title, plain(best), plain(own)), keys)
        drawing = tournament_pictures.podium(seen, tr)
        Picture(place=place, drawing=drawing, screen=screen).post(seen.tx)
    else:
        send_text(seen.tx, place, Screen.of(paragraphs(title, plain(own)), keys))
