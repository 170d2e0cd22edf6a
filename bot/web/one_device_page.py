"""The board that two people share on one device."""

from contextlib import suppress
from dataclasses import dataclass

from bot.errors import Declined
from bot.locales import Translator
from bot.matches import one_device
from bot.matches.table import Table
from bot.matches.view import view_of
from bot.users import Preferences
from bot.web import match_text
from bot.web.match_actions import player_action
from bot.web.match_card import card
from bot.web.match_state import match_state, moves_state
from bot.web.messages import PageAction
from bot.web.site import Site
from bot.web.sockets import PageSocket
from bot.wording.markup import PLAIN, without_commands
from bot.wording.match import CHECKERS, MatchText
from bot.wording.move_refusals import why_not
from bot.wording.refusals import declining
from rules import Refusal, Seat

_ACTIONS = ("say", "move", "resign", "rematch")


@dataclass
class OneDevicePage:
    site: Site
    socket: PageSocket
    match_id: str
    tr: Translator

    async def serve(self) -> None:
        table = await self._show()
        async for text in self.socket.received():
            asked = PageAction.model_validate_json(text)
            if asked.action in _ACTIONS:
                await self._act(asked)
                table = await self._show()
            elif asked.action == "why" and table:
                with suppress(Refusal):
                    legal = table.match.game.legal
                    why = why_not(
                        self.tr, legal, legal.with_hits(asked.play), asked.source, asked.die
                    )
                    self.socket.send({"type": "why", "text": why})
            elif asked.action == "ping":
                self.socket.send({"type": "pong"})

    async def _act(self, asked: PageAction) -> None:
        answer = {"type": "answer", "text": "", "refused": False}
        try:
            with declining(self.tr):
                action = None if asked.action == "rematch" else player_action(asked)
                await self.site.store.transact(
                    lambda tx: one_device.act(tx, self.match_id, action, asked.decision)
                )
        except Declined as refusal:
            answer |= {"text": without_commands(str(refusal)), "refused": True}
        self.socket.send(answer)

    async def _show(self) -> Table | None:
        """The page is always that of the player on turn, with the board the same way round."""
        tr, store = self.tr, self.site.store
        if not (table := await store.transact(lambda tx: one_device.find(tx, self.match_id, tr))):
            self.socket.send({"type": "gone", "text": tr("That match is no longer here.")})
            return None
        seat = table.match.actor or Seat.WHITE
        view = view_of(table, seat)
        if moves := moves_state(view, seat):
            self.socket.send(moves)
        state = match_state(
            MatchText(view, tr, PLAIN, seat), Preferences(), store.links, store.time.now()
        )
        if table.match.actor:
            state["status"] = f"{CHECKERS[seat]} {table.players[seat].name} · {state['status']}"
        to_both = MatchText(view, tr, PLAIN, None)
        state["note"] = match_text.note(to_both, Preferences()).partition("\n")[0]
        state["card"] = (shown := card(to_both)) and shown | {"won": True}
        state["menu"] = [
            each for each in state["menu"] if each["action"] in _ACTIONS and table.match.actor
        ]
        unused = dict.fromkeys(("version", "share", "dice", "review", "chat"))
        self.socket.send(state | unused | {"near": Seat.WHITE, "replay": False})
        return table
