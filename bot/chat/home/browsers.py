"""/site: opening one's account in a browser, the browsers signed in, and joining a guest."""

from bot import joining
from bot.chat import Page, Visit, bold, menu_button, plain
from bot.chat.pictures import show_picture
from bot.telegram.screens import Press, Screen, button, link
from bot.text import lines, paragraphs
from bot.users import account_links, quiet_hours, sessions
from bot.users.account_links import Purpose
from rendering import QrCode

_ID_SHOWN = 12


class SignIn(Press, prefix="signin"):
    pass


class SignOut(Press, prefix="signout"):
    session: str
    """The beginning of its id."""

    irreversible = True


class JoinGuest(Press, prefix="joinguest"):
    token: str

    irreversible = True


async def show_browsers(visit: Visit) -> Screen:
    tx, tr = visit.tx, visit.tr
    if not tx.links.origin:
        raise tr.refusal("This club has no site yet.")
    listed, zone = (
        await sessions.sessions_of(tx, visit.player.id),
        await quiet_hours.zone_of(tx, visit.player.id),
    )
    used = [
        f"{n}. {e.device} · {e.used_at.astimezone(zone):%d.%m.%Y}" for n, e in enumerate(listed, 1)
    ]
    text = paragraphs(
        tr(
            "🌐 <b>The club without Telegram</b>\nSign in once in an ordinary browser, and your "
            "matches, rating and sign-ups are there even when Telegram does not open."
        ),
        tx.links.on_site(""),
        lines(tr("Signed in now. ✖️ signs a browser out."), *map(plain, used)) if used else "",
    )
    rows = (
        [button(f"✖️ {n}. {each.device}", SignOut(session=each.id[:_ID_SHOWN]))]
        for n, each in enumerate(listed, 1)
    )
    sign_in = button(tr("🔑 Sign in in a browser"), SignIn(), "primary")
    return Screen.of(text, *rows, [sign_in], [menu_button(tr)])


async def send_link(visit: Visit, _: SignIn) -> None:
    tr = visit.tr
    if not visit.tx.links.origin:
        raise visit.stale_button()
    address = await account_links.make(visit, Purpose.SIGN_IN)
    text = tr(
        "Open this link in your browser, or scan the code. It works once, for 10 minutes. Whoever "
        "opens it signs in as you, so send it to nobody."
    )
    screen = Screen.of(
        paragraphs(text, address),
        [link(tr("Open"), address, "primary")],
        [Page.SITE.button(tr("‹ Back"))],
    )
    show_picture(visit, QrCode(address), screen, anew=True)


async def sign_out(visit: Visit, press: SignOut) -> Screen:
    listed = await sessions.sessions_of(visit.tx, visit.player.id)
    await sessions.end(visit, [each.id for each in listed if each.id[:_ID_SHOWN] == press.session])
    return await show_browsers(visit)


async def ask_to_join(visit: Visit, token: str) -> Screen:
    tr, guest = visit.tr, await account_links.maker(visit, Purpose.JOIN, token)
    text = tr(
        "Join the guest {guest} to your account, {name}? The guest's matches, places and bookings "
        "become yours, and the guest's browser is signed in as you.\n\n"
        "<b>Confirm only if that guest is you.</b> If someone sent you this link, do not.",
        guest=bold(guest.name),
        name=bold(visit.player.name),
    )
    return Screen.of(
        text, [button(tr("Confirm"), JoinGuest(token=token), "success")], [menu_button(tr)]
    )


async def join(visit: Visit, press: JoinGuest) -> Screen:
    tr, guest = visit.tr, await account_links.use(visit, Purpose.JOIN, press.token)
    await joining.join(visit, guest, visit.player)
    text = tr("✅ The guest {guest} is now part of your account.", guest=bold(guest.name))
    return Screen.of(text, [Page.SITE.button(tr("🌐 Site")), menu_button(tr)])
