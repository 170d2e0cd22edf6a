"""What has just happened, in words."""

from bot.chat.vocabulary import call_text, hindrance_text, play_text, points_text, roll_text
from bot.matches.table import Table
from bot.play.board_view import BoardView
from bot.text import lines
from rules import Called, Ending, Event, GameResult, Opened, Played, Seat, WinKind


def story_lines(view: BoardView) -> list[str]:
    return [_line(view, event) for event in recent_events(view.table, view.numbering)]


def recent_events(table: Table, reader: Seat) -> list[Event]:
    """Everything since the reader last made a choice, or that choice if nothing has followed."""
    events = list(table.story)
    if events and isinstance(events[-1], GameResult):
        events.pop()
    own = [at for at, event in enumerate(events) if _chosen_by(event, reader)]
    return events[min(own[-1] + 1, len(events) - 1) if own else 0 :]


def game_result_text(view: BoardView, result: GameResult) -> str:
    tr = view.tr
    values = {"name": view.name(result.winner), "points": points_text(tr, result.points)}
    won = {
        WinKind.SINGLE: tr("{name} wins the game: {points}.", **values),
        WinKind.MARS: tr("Mars! {name} wins the game: {points}.", **values),
        WinKind.KOKS: tr("Koks! {name} wins the game: {points}.", **values),
    }[result.kind]
    loser = view.name(result.winner.other)
    cause = {
        Ending.PASSED: tr("{name} passes the double.", name=loser),
        Ending.RESIGNED: tr("{name} resigns the game.", name=loser),
    }.get(result.ending)
    return f"{cause}\n{won}" if cause else won


def _chosen_by(event: Event, seat: Seat) -> bool:
    if isinstance(event, Played):
        return event.seat is seat and not event.forced
    return isinstance(event, Called) and event.seat is seat


def _line(view: BoardView, event: Event) -> str:
    tr = view.tr
    if isinstance(event, GameResult):
        return game_result_text(view, event)
    if isinstance(event, Opened):
        game = view.public.game
        title = tr("Game {number}", number=game.number)
        if game.crawford:
            title += " " + tr("(Crawford, no cube)")
        return f"{title}. " + tr(
            "{name} starts: {high} against {low}.",
            high=max(event.opening),
            low=min(event.opening),
            name=view.name(event.first),
        )
    name = view.name(event.seat)
    if isinstance(event, Played):
        line = f"🎲 {view.name_or_you(event.seat)} {roll_text(event.roll)}: {_play(view, event)}"
        reasons = (hindrance_text(tr, rule, event.steps) for rule in event.hindrances)
        return lines(line, *(f"<i>{reason}</i>" for reason in reasons))
    return call_text(tr, event, name)


def _play(view: BoardView, played: Played) -> str:
    tr = view.tr
    if not played.steps:
        return tr("cannot enter from the bar") if played.on_bar else tr("no legal move")
    as_played = (
        played.seat is view.numbering or view.players[view.numbering].preferences.own_numbers
    )
    across = None if as_played else view.public.terms.variant
    text = play_text(tr, played.steps, across)
    return tr("{play} (forced)", play=text) if played.forced else text
