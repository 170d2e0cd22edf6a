"""Being told that someone is looking for a game: the choice of games and hours, and the message."""

from bot.chat import Page, Visit, bold
from bot.chat.play.presses import AlertPress, LobbyAction, LobbyPress
from bot.games import GAMES
from bot.matches.lobby import seek_alerts
from bot.matches.lobby.invites import Invite, InviteStatus
from bot.storage import Place, Transaction
from bot.telegram.messages import text_call
from bot.telegram.outbox_items import OutboxItem, PreparedCall
from bot.telegram.screens import Screen, button, option
from bot.text import lines, paragraphs
from bot.users import Player, quiet_hours
from bot.wording import lobby as wording
from bot.wording.terms import variant_label

_FROM, _TO = (8, 12, 16, 18, 20), (14, 18, 20, 22, 24)


async def show(visit: Visit) -> Screen:
    tr, alerts = visit.tr, await seek_alerts.of(visit.tx, visit.player.id)
    games = [
        option(
            variant_label(tr, g), AlertPress(game=g, on=g not in alerts.games), g in alerts.games
        )
        for g in GAMES
    ]
    hours = [
        [
            option(tr("from {n}", n=n), AlertPress(from_hour=n), n == alerts.from_hour)
            for n in _FROM
        ],
        [option(tr("to {n}", n=n), AlertPress(to_hour=n), n == alerts.to_hour) for n in _TO],
    ]
    now = visit.at.astimezone(await quiet_hours.zone_of(visit.tx, visit.player.id))
    state = tr("It is off. Tick the games that you play.")
    if alerts.games:
        values = {"first": alerts.from_hour, "last": alerts.to_hour, "now": f"{now:%H:%M}"}
        state = tr("It is on from {first}:00 to {last}:00. Your time is now {now}.", **values)
    text = paragraphs(lines(tr("<b>Word of new searches</b>"), wording.alerts_text(tr)), state)
    return Screen.of(text, games, *hours * bool(alerts.games), [Page.LOBBY.button(tr("‹ Back"))])


async def press(visit: Visit, pressed: AlertPress) -> Screen:
    """An hour that passes the other one takes it along."""
    alerts = await seek_alerts.of(visit.tx, visit.player.id)
    games = {*alerts.games} - {pressed.game} | {
        g for g in GAMES if g is pressed.game and pressed.on
    }
    first, last = pressed.from_hour or alerts.from_hour, pressed.to_hour or alerts.to_hour
    if first >= last:
        first, last = (first, _TO[-1]) if pressed.from_hour else (_FROM[0], last)
    await seek_alerts.choose(visit, games, first, last)
    return await show(visit)


async def deliver(tx: Transaction, wanted: seek_alerts.OpponentWanted, reader: Player) -> None:
    if reader.reachable:
        SeekAlertItem(place=Place(reader.id), token=wanted.token).post(tx)


class SeekAlertItem(OutboxItem):
    """It is not sent if the search has ended meanwhile."""

    kind = "alert"

    token: str

    async def prepare(self, tx: Transaction) -> PreparedCall | None:
        wait, tr = (
            await tx.load(Invite, self.token),
            (await tx.load_or_new(Player, self.place.chat_id)).tr,
        )
        if wait is None or wait.status_at(tx.now) is not InviteStatus.OPEN:
            return None
        text = lines(
            tr(
                "🔔 {name} is looking for a game.",
                name=bold(await wording.host_name(tx, tr, wait)),
            ),
            wording.terms_text(tr, wait.setup, wait.terms, rated=wait.setup.rated),
        )
        label = f"▶️ {wording.short_label(tr, wait.setup)}"
        take = button(label, LobbyPress.of(LobbyAction.TAKE, wait.id), "success")
        screen = Screen.of(text, [take], [Page.SEEK_ALERTS.button(tr("🔕 Change or stop these"))])
        return PreparedCall(text_call(self.place, screen))
