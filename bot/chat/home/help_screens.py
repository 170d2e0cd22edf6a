"""/help, which names every command that the menus leave out."""

from bot.chat import Page, Visit, menu_button
from bot.club import subscriptions
from bot.telegram.screens import Screen, link
from bot.text import lines, paragraphs


def help_screen(visit: Visit) -> Screen:
    tr, links = visit.tr, visit.tx.links
    text = paragraphs(
        tr(
            "<b>How to play</b>\n"
            "Each button under the board is a move: 24→18 goes from point 24 to 18, and * marks "
            "a hit. You can also type a move, like 13/9 6/3, or just ask me about the rules."
        ),
        lines(
            tr("/start — the menu; /lobby — find an opponent"),
            tr("/long, /short, /sprint — invite a friend to a match to 3; /long 5 plays to 5"),
            tr("/play — choose a game, a clock and an opponent"),
            tr("/computer — play the computer; send an XGID or a .mat file for analysis"),
            tr("/games, /board — your matches, and the board back at the bottom; /resign"),
            tr("/learn, /rules, /puzzle — lessons, rules and the day's puzzle"),
            tr("/me, /top, /history, /export — ratings and past matches"),
        ),
        lines(
            tr("/club, /schedule, /reminders — the club and its tournaments"),
            tr("/lesson, /contact — book a first lesson, write to the organiser"),
            tr("/tournament, /tournaments, /standings, /season — your next match and the tables"),
            tr("/site — the club in a browser, without Telegram") * bool(links.origin),
            tr("/week, /event, /announce, /setup, /organisers — run the club") * visit.is_organiser,
        ),
        lines(
            tr("/settings — moves and board; /language — Русский / English"),
            tr("/privacy, /forget, /id — your data"),
        ),
        lines(
            tr("In a group: /cup — its own tournament; /subscribe, /unsubscribe — the club's news"),
            tr("In any chat, type @{bot} to send an invite.", bot=links.bot_username),
        ),
    )
    add = link(tr("👥 Add to a group"), links.to_add_bot)
    return Screen.of(text, [add], [Page.RULES.button(tr("📖 Rules")), menu_button(tr)])


async def group_help(visit: Visit) -> Screen:
    """The club is named only in a group that has its news."""
    tr, links = visit.tr, visit.tx.links
    games = tr(
        "🎲 <b>Nardy right in this chat</b>\n\n"
        "Challenge anyone with /long@{bot}, /short@{bot} or /sprint@{bot}. To challenge one "
        "person, send the command as a reply or add their @name. Everyone can watch; "
        "/board@{bot} brings the board back down.",
        bot=links.bot_username,
    )
    own = tr(
        "/cup@{bot} starts this group's own tournament, and /top@{bot} lists its best players.",
        bot=links.bot_username,
    )
    club = tr(
        "The club: /lobby — who is looking for a game; /schedule, /standings, /season, /club. "
        "/subscribe has the settings of its news."
    )
    in_club = visit.place.chat_id in await subscriptions.group_ids(visit.tx)
    keys = [
        Page.PLAY.button(tr("🎲 New match"), "primary"),
        Page.HELP.link(links, tr("All commands")),
    ]
    return Screen.of(paragraphs(games, own, club * in_club), keys)
