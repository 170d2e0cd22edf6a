"""Which handler takes an update. Each feature lists its own in its `handlers.add_routes`."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from aiogram.methods import TelegramMethod

from bot.chat.navigation import Go, Page, link_to_private, menu_button
from bot.chat.visit import Prompt, Visit
from bot.telegram.screens import Press, Screen

P = TypeVar("P", bound=Press)
T = TypeVar("T")
Reply: TypeAlias = Screen | TelegramMethod[Any] | None
"""What a handler returns: a screen to show, the answer to an inline query, or nothing more."""
Handled: TypeAlias = Reply | Awaitable[Reply]


class _Route(NamedTuple):
    find: Callable[[Visit], Any]
    """Gives what the handler needs of the update, or something false if it is not for it."""
    handle: Callable[[Visit, Any], Handled]
    for_organisers: bool


@dataclass(frozen=True)
class Routes:
    """Handlers in the order in which they are tried. They may be plain or async functions."""

    _presses: defaultdict[str, list[_Route]] = field(default_factory=lambda: defaultdict(list))
    """By the prefix of the button's data."""
    _others: list[_Route] = field(default_factory=list)
    _for_organisers: bool = False

    def for_organisers(self) -> "Routes":
        """The same list, where whatever is added is refused to everyone else."""
        return replace(self, _for_organisers=True)

    def update(
        self,
        find: Callable[[Visit], Awaitable[T | None] | T | None],
        handle: Callable[[Visit, T], Handled],
    ) -> None:
        """Take any update but a press in which `find` finds something."""
        self._others.append(_Route(find, handle, self._for_organisers))

    def press(
        self,
        kind: type[P],
        handle: Callable[[Visit, P], Handled],
        *,
        anywhere: bool = False,
        **fields: object,
    ) -> None:
        """Take the presses with those values, in the private chat or else `anywhere`."""

        def find(visit: Visit) -> P | None:
            with suppress(TypeError, ValueError):
                if anywhere or visit.place.private:
                    press = kind.unpack(visit.button_data)
                    return press if fields.items() <= vars(press).items() else None
            return None

        self._presses[kind.__prefix__].append(_Route(find, handle, self._for_organisers))

    def command(
        self, name: str, show: Callable[[Visit], Handled], page: Page | None = None
    ) -> None:
        """Take a command in any chat, and any button to that page."""
        self.update(lambda visit: visit.command == name, lambda visit, _: show(visit))
        if page:
            self.press(Go, lambda visit, _: show(visit), anywhere=True, page=page)

    def page(self, page: Page, show: Callable[[Visit], Handled], *commands: str) -> None:
        """Serve a page of the private chat by button, link and command. A group is sent a link."""

        def asked(visit: Visit) -> bool:
            linked = visit.place.private and visit.text == f"/start go-{page}"
            return linked or visit.command in commands

        def link_to_it(visit: Visit) -> Screen:
            return link_to_private(visit.tr, visit.tx.links, page)

        self.press(Go, lambda visit, _: show(visit), page=page)
        self.update(asked, lambda visit, _: (show if visit.place.private else link_to_it)(visit))

    def link(self, prefix: str, handle: Callable[[Visit, str], Handled]) -> None:
        """Take the deep links `<prefix>-<payload>`."""
        start = f"/start {prefix}-"
        self.update(
            lambda visit: visit.place.private and visit.text.startswith(start),
            lambda visit, _: handle(visit, visit.text.removeprefix(start).strip()),
        )

    def answer(self, topic: str, handle: Callable[[Visit, str, str], Handled]) -> None:
        """Take the text that answers a prompt. The handler gets the prompt's subject first."""
        self.update(
            lambda visit: visit.asked_about(topic) if visit.words else None,
            lambda visit, prompt: handle(visit, prompt.subject, visit.words),
        )

    async def handle(self, visit: Visit) -> Reply:
        is_press, prefix = visit.update.callback_query, visit.button_data.partition(":")[0]
        for route in self._presses.get(prefix, ()) if is_press else self._others:
            if found := await _settled(route.find(visit)):
                if route.for_organisers and not visit.is_organiser:
                    return _not_an_organiser(visit)
                reply: Reply = await _settled(route.handle(visit, found))
                return reply
        if is_press:
            raise visit.stale_button()
        return None


def _not_an_organiser(visit: Visit) -> Screen:
    """A refusal would leave open the question that someone was asked while they were one."""
    if not (visit.prompt and visit.message) or visit.command:
        visit.require_organiser()
    visit.tx.erase(Prompt, visit.player.id)
    text = visit.tr(
        "Only the club's organisers can do that. One of them can send you a link to join."
    )
    return Screen.of(text, [menu_button(visit.tr)])


async def _settled(value: Any) -> Any:
    return await value if isinstance(value, Coroutine) else value
