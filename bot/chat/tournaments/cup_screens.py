"""/cup: choosing a group's own tournament, and the buttons of its card."""

from bot.chat import Visit, menu_button
from bot.chat.tournaments import standings_message
from bot.chat.tournaments.presses import CupPress, PlayerAction
from bot.chat.tournaments.standings_message import StandingsItem
from bot.games import GAMES, games_named
from bot.telegram.screens import Screen, button, link, option
from bot.text import paragraphs
from bot.tournaments import cups
from bot.tournaments.context import TournamentContext
from bot.tournaments.formats import MOST_IN_CUP
from bot.wording.terms import span_text, variant_label
from rules import Variant
from rules.tournaments import System


async def command(visit: Visit) -> Screen | None:
    tr = visit.tr
    if visit.place.private:
        text = tr("A cup is a small tournament for one group. Send /cup in a group that I am in.")
        add = link(tr("👥 Add to a group"), visit.tx.links.to_add_bot)
        return Screen.of(text, [add], [menu_button(tr)])
    if running := await cups.under_way(visit.tx, visit.place.chat_id):
        await standings_message.post_anew(running, visit.place)
        return None
    game = next(iter(games_named(visit.arguments)), Variant.LONG)
    return _choices(visit, CupPress(game=game, host=0 if visit.anonymous else visit.player.id))


async def press(visit: Visit, pressed: CupPress) -> Screen | None:
    if pressed.host not in (0, visit.player.id):
        raise visit.tr.refusal("Someone else is setting up this cup. Its card will come here.")
    if pressed.system is None:
        return _choices(visit, pressed)
    context = await cups.create(visit, visit.place, pressed.game, pressed.system)
    card = StandingsItem(place=visit.place, tournament=context.tournament.id)
    card.take_over(visit.tx, visit.pressed_text)
    return None


async def press_card(visit: Visit, context: TournamentContext, action: PlayerAction) -> None:
    """The card is in the cup's own group, whose admins are the ones that count."""
    if all(each.chat_id != visit.place.chat_id for each in context.tournament.chats):
        raise visit.stale_button()
    if action is PlayerAction.START_CUP:
        await cups.start_now(visit, context, visit.is_admin)
    elif action is PlayerAction.CANCEL_CUP:
        await cups.cancel(visit, context, visit.is_admin)
    else:
        await cups.leave(visit, context)
        visit.toast = visit.tr("You are not on the list.")


def _choices(visit: Visit, chosen: CupPress) -> Screen:
    tr = visit.tr
    text = paragraphs(
        tr("🏁 <b>A cup for this group</b>"),
        tr(
            "Single games with a clock, for 2 to {most} players, who have {time} to join. "
            "“Knock-out”: a loss puts you out. “Arena”: everyone plays on for {minutes} min.",
            most=MOST_IN_CUP,
            time=span_text(tr, cups.TIME_TO_JOIN),
            minutes=cups.ARENA_MINUTES,
        ),
    )
    games = [option(variant_label(tr, g), chosen.but(game=g), g is chosen.game) for g in GAMES]
    labels = {System.KNOCKOUT: tr("Knock-out"), System.ARENA: tr("Arena")}
    return Screen.of(
        text, games, [button(labels[each], chosen.but(system=each), "primary") for each in labels]
    )
