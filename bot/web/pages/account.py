"""A person's own page: their name, how they are told things, their browsers, and erasure."""

from bot import erasure, joining
from bot.club import reminder_choices, subscriptions
from bot.club.subscriptions import Scope
from bot.history.rankings import own_stats
from bot.matches import seating
from bot.storage import Place
from bot.tournaments import digest
from bot.tournaments import erasure as tournament_erasure
from bot.users import Player, sessions
from bot.users.sessions import PushTarget, Session
from bot.web.documents import Documents
from bot.web.notices import inbox, push
from bot.web.page_visit import Document, PageVisit
from bot.web.pages import sign_in
from bot.web.visitors import SESSION_COOKIE
from bot.wording.digest import digest_text
from bot.wording.markup import PLAIN
from bot.wording.privacy import retention_text
from bot.wording.terms import variant_name
from rules import Variant

_SCOPES = {"off": None} | {each.value: each for each in Scope}


def add_pages(on: Documents) -> None:
    on.page(
        "me",
        _show,
        rename=_rename,
        reminders=_choose_reminders,
        push=_allow_push,
        no_push=_stop_push,
        calendar=_renew_calendar,
        sign_out=_sign_out,
        hide=_hide,
        erase=_erase,
        **sign_in.ACTIONS,
    )
    on.page("notices", _notices)
    on.page("digest", _digest)
    on.page("privacy", _privacy)


async def _show(visit: PageVisit) -> Document:
    tx, tr, me = visit.tx, visit.tr, visit.player.id
    if not visit.known:
        return Document("stranger", tr("Sign in"))
    subscription, stats = await subscriptions.subscription_at(tx, Place(me)), await own_stats(visit)
    calendars, browsers = (
        (await sessions.account_of(tx, me)).calendars,
        await sessions.sessions_of(tx, me),
    )
    usual = "off" if visit.player.reminders_off else Scope.MINE
    scope = subscription.scope if subscription else usual
    scopes = {
        Scope.MINE: tr("What I sign up to"),
        Scope.ALL: tr("All tournaments"),
        "off": tr("None"),
    }
    if scope not in scopes:  # one game's, as chosen in the chat
        scopes[scope] = variant_name(tr, Variant(scope))
    return Document(
        "account",
        visit.player.name,
        withdrawn=await tournament_erasure.warning(tx, tr, me),
        scope=scope,
        scopes=scopes,
        digest=bool(subscription and subscription.digest),
        push_key=(await push.keys(tx)).for_browsers,
        calendar=tx.links.on_site(f"calendar/{calendars[-1]}.ics") if calendars else "",
        browsers=browsers,
        this=next((each for each in browsers if each.id == visit.visitor.session_id), None),
        zone=(await visit.dates()).own,
        hidden=bool(stats and stats.hidden),
        unfinished=len(await seating.tables_of(tx, me)),
    )


async def _notices(visit: PageVisit) -> Document:
    notices, zone = await inbox.read(visit.tx, visit.player), (await visit.dates()).own
    return Document("notices", visit.tr("Notices"), notices=notices, zone=zone, notices_here=[])


async def _digest(visit: PageVisit) -> Document:
    text = await digest_text(visit.tx, await visit.dates(), PLAIN, visit.at)
    title, _, rest = text.partition("\n\n")
    return Document("digest", title or visit.tr("There is no news this week."), text=rest)


async def _privacy(visit: PageVisit) -> Document:
    retention = retention_text(visit.tr, visit.tx.settings.backups)
    return Document("privacy", visit.tr("What the club stores"), retention=retention)


async def _rename(visit: PageVisit) -> None:
    visit.require_known()
    await joining.rename(visit, visit.typed("name"))


async def _choose_reminders(visit: PageVisit) -> None:
    visit.require_known()
    if scope := visit.chosen("scope", _SCOPES):
        await reminder_choices.subscribe(visit, Place(visit.player.id), scope)
        await digest.set_wanted(visit, Place(visit.player.id), on="digest" in visit.form)
    else:
        await reminder_choices.unsubscribe(visit, Place(visit.player.id))


async def _this_browser(visit: PageVisit) -> Session:
    if (session := await sessions.find(visit.tx, visit.visitor.session_id)) is None:
        raise visit.tr.refusal("This browser is not signed in.")
    return session


async def _allow_push(visit: PageVisit) -> None:
    target = PushTarget(**{name: visit.typed(name) for name in PushTarget.model_fields})
    push.subscribe(visit, await _this_browser(visit), target)


async def _stop_push(visit: PageVisit) -> None:
    (session := await _this_browser(visit)).push = None
    visit.tx.save(session)


async def _renew_calendar(visit: PageVisit) -> None:
    visit.require_known()
    await sessions.renew_calendar(visit)


async def _sign_out(visit: PageVisit) -> None:
    visit.require_known()
    await sessions.end(visit, [ending := visit.typed("session")])
    if ending == visit.visitor.session_id:
        visit.cookies[SESSION_COOKIE] = ""


async def _hide(visit: PageVisit) -> None:
    visit.require_known()
    await erasure.set_hidden(visit, bool(visit.typed("hidden")))


async def _erase(visit: PageVisit) -> Document:
    """The form names whom it erases, since the browser may have become someone else's."""
    if visit.number("person") != visit.player.id or not visit.known:
        raise visit.stale_button()
    await erasure.forget(visit)
    if not visit.visitor.in_telegram:
        visit.cookies[SESSION_COOKIE] = ""
    visit.player = Player(id=0, client_language=visit.tr.language)
    return Document("message", visit.tr("Your data is erased."))
