"""Pages that are documents: shown by a GET, which changes nothing, and acted on by their forms.

A form posts to its own page, with the action's name in the field `do`.
"""

import logging
import re
import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial
from http import HTTPStatus
from typing import Any, NamedTuple, TypeAlias

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import urlize
from markupsafe import Markup
from multidict import MultiDict
from pydantic_core import to_json

from bot.club.club_record import current_club
from bot.club.clubfile import text_in
from bot.errors import Declined
from bot.locales import LANGUAGE_NAMES, Language, Translator
from bot.storage import Transaction
from bot.text import apology, left_to_right
from bot.users import Player, guest_limits
from bot.users.guest_limits import Limited, TooMany
from bot.web.notices import inbox
from bot.web.page_visit import Document, Download, PageVisit, Redirect, State
from bot.web.posted_files import PostedForm, read_multipart
from bot.web.site import Site
from bot.web.visitors import LANGUAGE_COOKIE, SESSION_COOKIE, Visitor, is_foreign, set_cookie
from bot.web.words import study_words, words
from bot.wording.markup import without_commands
from rendering.qr_codes import qr_code_svg

log = logging.getLogger(__name__)

LARGEST_FORM = 65_536

_NOTICES_SHOWN = 2
_PHONE = re.compile(r"(?<!\S)((?:\+\d|8)(?:[ ()-]{0,2}\d){9,12})\b")

Answer: TypeAlias = Document | State | Redirect | Download
Show: TypeAlias = Callable[[PageVisit], Awaitable[Answer]]
Act: TypeAlias = Callable[[PageVisit], Awaitable[Answer | None]]
"""With no answer, the browser is sent back to the page."""


class _Page(NamedTuple):
    show: Show
    actions: Mapping[str, Act]


class _Outcome(NamedTuple):
    answer: Answer
    cookies: dict[str, str]


@dataclass
class Documents:
    site: Site
    _pages: dict[str, _Page] = field(default_factory=dict)
    _largest_files: dict[str, int] = field(default_factory=dict)

    def takes_file(self, path: str, largest: int) -> None:
        """Let the forms of `/app/<path>` end with a file, which is read up to so many bytes."""
        self._largest_files[f"/app/{path}"] = largest

    def page(self, path: str, show: Show, **actions: Act) -> None:
        """Serve `/app/<path>`. A handler may raise `Declined`, which undoes what it did."""
        self._pages[f"/app/{path}"] = _Page(show, actions | _ON_EVERY_PAGE)

    def add_to(self, app: web.Application) -> None:
        self.page("{unknown:.*}", _unknown)
        for path, page in self._pages.items():
            app.router.add_get(path, partial(self._serve, page))
            app.router.add_post(path, partial(self._serve, page))

    async def _serve(self, page: _Page, request: web.Request) -> web.Response:
        posted = request.method == "POST"
        form = await self._read_form(request) if posted else PostedForm(MultiDict())
        run = partial(self._run, request, form)
        try:
            if not posted:
                return await run(page.show, HTTPStatus.OK)
            try:
                return await run(partial(_act, page), HTTPStatus.OK, writing=True)
            except TooMany as refusal:
                return await run(page.show, HTTPStatus.TOO_MANY_REQUESTS, error=str(refusal))
            except Declined as refusal:
                return await run(page.show, HTTPStatus.BAD_REQUEST, error=str(refusal))
        except Declined as refusal:
            return await run(partial(_message, str(refusal)), HTTPStatus.NOT_FOUND, checked=False)
        except Exception:
            log.exception("Could not serve a page")  # whose address may hold a token
            return await run(partial(_message, ""), HTTPStatus.INTERNAL_SERVER_ERROR, checked=False)

    async def _read_form(self, request: web.Request) -> PostedForm:
        if is_foreign(request, self.site.links.origin):
            raise web.HTTPForbidden
        largest = self._largest_files.get(request.path)
        try:
            if largest and request.content_type == "multipart/form-data":
                return await read_multipart(request, largest)
            fields = await request.clone(client_max_size=LARGEST_FORM).post()
        except (ValueError, LookupError):
            raise web.HTTPBadRequest from None
        return PostedForm(
            MultiDict((n, each) for n, each in fields.items() if isinstance(each, str))
        )

    async def _run(
        self,
        request: web.Request,
        form: PostedForm,
        handle: Show,
        status: int,
        *,
        writing: bool = False,
        error: str = "",
        checked: bool = True,
    ) -> web.Response:
        store, headers = self.site.store, request.headers
        launch = headers.get("X-Telegram-Launch", "")
        visitor = Visitor.of(request, store, launch, headers.get("Accept-Language", ""))
        at, params = store.time.now(), {**request.query, **request.match_info}

        async def work(tx: Transaction) -> _Outcome:
            stranger = Player(
                id=0, client_language=visitor.language or Language.RUSSIAN, network=visitor.network
            )
            player = await visitor.player(tx) or stranger
            visit = PageVisit(tx, player, at, visitor, request.path, params, *form)
            if checked and visitor.in_telegram and not visit.known:
                raise Declined(visitor.signed_out_text(visit.tr))
            if writing and visit.known and visitor.session_id:  # the cookie's life begins anew
                visit.cookies[SESSION_COOKIE] = request.cookies[SESSION_COOKIE]
            if isinstance(answer := await handle(visit), Document):
                answer.values = await _layout(visit, error) | answer.values
                answer.values["live"] = request.method != "POST"
            elif isinstance(answer, State):
                answer |= _with_every_state(visit, error)
            if not writing:
                tx.roll_back()
            return _Outcome(answer, visit.cookies)

        return self._response(
            await (self.site.transact if writing else store.transact)(work), status
        )

    def _response(self, outcome: _Outcome, status: int) -> web.Response:
        match answer := outcome.answer:
            case Redirect(path):
                response = web.Response(status=HTTPStatus.SEE_OTHER, headers={"Location": path})
            case Download(name, content_type, body):
                response = web.Response(body=body, content_type=content_type, charset="utf-8")
                response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
            case State():
                body = to_json(dict(answer))
                response = web.Response(body=body, content_type="application/json", status=status)
                response.enable_compression()
            case Document():
                html = templates().get_template(f"{answer.template}.html").render(answer.values)
                response = web.Response(text=html, content_type="text/html", status=status)
                response.enable_compression()
                if answer.indexed:
                    response.headers["X-Robots-Tag"] = "all"
        response.headers["Cache-Control"] = "no-store"
        for name, value in outcome.cookies.items():
            set_cookie(response, self.site.links.origin, name, value)
        return response


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["qr_code"] = lambda address: Markup(qr_code_svg(address))
    environment.filters["with_links"] = _with_links
    environment.filters["ltr"] = left_to_right
    return environment


def _with_links(text: str) -> Markup:
    """An organiser's own text, with its web addresses and phone numbers as links."""
    parts = _PHONE.split(text)
    dial = Markup('<a href="tel:{}">{}</a>')
    return Markup().join(
        dial.format(re.sub(r"[^+\d]", "", part), part)
        if n % 2
        else Markup(urlize(part, rel="noopener", target="_blank"))
        for n, part in enumerate(parts)
    )


async def _act(page: _Page, visit: PageVisit) -> Answer:
    act = visit.chosen("do", page.actions)
    await visit.recognise_repeat()
    if visit.known:
        await guest_limits.spend(visit, Limited.FORMS)
        if act not in _ON_EVERY_PAGE.values():
            await inbox.mark_seen(visit, about=visit.path)
    return await act(visit) or Redirect(visit.path)


async def _layout(visit: PageVisit, error: str) -> dict[str, Any]:
    """What every template has."""
    tr, club = visit.tr, await current_club(visit.tx)
    notices = await inbox.read(visit.tx, visit.player) if visit.known else []
    return {
        "tr": tr,
        "visit": visit,
        "me": visit.player,
        "form": visit.form,
        "nonce": "" if visit.known else new_nonce(visit.at),
        "links": visit.tx.links,
        "follow": "",
        "error": without_commands(error),
        "club": club,
        "club_name": text_in(tr, club.name) or tr("Nardy"),
        "say": partial(text_in, tr),
        "languages": LANGUAGE_NAMES,
        **_placed([each for each in notices if not each.entry.seen], visit.path),
    }


def new_nonce(now: datetime) -> str:
    """What makes a stranger's form their own. See `PageVisit.recognise_repeat`."""
    return f"{now:%Y%m%d}{secrets.token_urlsafe(16)}"


def _with_every_state(visit: PageVisit, error: str) -> dict[str, object]:
    return {
        "words": words(visit.tr) | study_words(visit.tr),
        "error": without_commands(error),
        "known": visit.known,
    }


def _placed(unseen: list[inbox.Shown], path: str) -> dict[str, Any]:
    """The notices to show over a page, and those that only pointed to it, which its script marks
    as seen. The front page lists one's matches itself."""
    followed = [e.number for e, _ in unseen if e.pointer and e.path == path]
    repeated = [e.number for e, _ in unseen if e.kind == "match" and path == "/app/"]
    shown = [each for each in unseen if each.entry.number not in followed + repeated]
    return {
        "notices_here": shown[:_NOTICES_SHOWN],
        "followed": followed,
        "last_notice": unseen[0].entry.number if unseen else 0,
    }


async def _message(text: str, visit: PageVisit) -> Document | State:
    text = text if visit.visitor.in_telegram else without_commands(text)
    if visit.visitor.wants_state:
        return State(type="stopped", text=text or apology(visit.tr), buttons=[])
    return Document("message", text or apology(visit.tr))


def signed_subject(visit: PageVisit) -> str:
    """What a page at `{kind}/{link}` is about."""
    if found := visit.tx.links.read("/app/{kind}/{link}".format_map(visit.params)):
        return found[1]
    raise no_such_page(visit.tr)


def no_such_page(tr: Translator) -> Declined:
    return tr.refusal("There is no such page. Check that the link is whole.")


async def _unknown(visit: PageVisit) -> Answer:
    raise no_such_page(visit.tr)


async def _set_language(visit: PageVisit) -> None:
    language = visit.chosen("language", {each.value: each for each in Language})
    visit.cookies[LANGUAGE_COOKIE] = language
    if visit.known:
        visit.player.chosen_language = language
        visit.tx.save(visit.player)


async def _dismiss_notices(visit: PageVisit) -> None:
    await inbox.mark_seen(visit, numbers=visit.numbers("notice"))


_ON_EVERY_PAGE: dict[str, Act] = {"language": _set_language, "seen": _dismiss_notices}
