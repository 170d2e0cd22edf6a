"""What the club's buttons send back."""

import re
from enum import StrEnum

from aiogram.filters.callback_data import CallbackData

from bot.telegram.double_taps import irreversible


class SchedulePage(CallbackData, prefix="sched"):
    number: int


class SeriesPage(CallbackData, prefix="dates"):
    """A page of the dates of the class or evening to which that event belongs."""

    id: str
    number: int = 0


class EventAction(StrEnum):
    OPEN = "open"
    JOIN = "join"
    LEAVE = "leave"
    CALENDAR = "ics"
    REMIND = "remind"
    TOURNAMENT = "run"
    MUTE = "mute"
    DETAILS = "more"
    """Opens the event in a new message, as `SCHEDULE` does the schedule."""
    SCHEDULE = "all"
    POSTER = "poster"


class EventPress(CallbackData, prefix="e"):
    wish: EventAction
    id: str


class Scope(StrEnum):
    """Which events a subscriber hears of. A game's scope also covers their own sign-ups."""

    MINE = "mine"
    ALL = "all"
    LONG = "long"
    SHORT = "short"
    SPRINT = "sprint"


class RemindPress(CallbackData, prefix="rem"):
    """Chooses a scope, switches a lead on or off, or with neither stops reminders."""

    scope: Scope | None = None
    lead: int | None = None
    on: bool = True


class StopReminders(CallbackData, prefix="quiet"):
    """The button under a reminder that unsubscribes, and leaves that message as it is."""


class ManageAction(StrEnum):
    MANAGE = "manage"
    EDIT = "edit"
    MOVE = "move"
    CANCEL = "cancel"
    CONFIRM_CANCEL = "cancelled"
    REINSTATE = "reinstate"
    WRITE = "write"
    LIST = "list"
    CSV = "csv"
    RUN = "run"
    DELETE = "delete"
    CONFIRM_DELETE = "deleted"


class ManagePress(CallbackData, prefix="org"):
    order: ManageAction
    id: str
    series: bool = False


class Field(StrEnum):
    """The fields of an event, in the order in which they are asked for."""

    TITLE = "title"
    START = "start"
    GAME = "game"
    VENUE = "venue"
    FEE = "fee"
    PLACES = "places"
    NOTE = "note"
    WEEKLY = "weekly"
    KIND = "kind"
    """This and the poster are set only from the preview."""
    POSTER = "poster"


class DraftAction(StrEnum):
    ASK = "ask"
    SET = "set"
    REVIEW = "review"
    SAVE = "save"
    DISCARD = "discard"


class DraftPress(CallbackData, prefix="draft"):
    stroke: DraftAction
    token: str
    field: Field | None = None
    value: str = ""


class SendLetter(CallbackData, prefix="mail"):
    token: str


class ApplyImport(CallbackData, prefix="import"):
    token: str


class ImportAction(StrEnum):
    PAGE = "page"
    SAME = "same"
    DIFFERENT = "other"
    ALL_SAME = "all"
    ASK_AGAIN = "again"
    ASK_TO_UNDO = "undo"
    UNDO = "undone"


class ImportPress(CallbackData, prefix="imp"):
    """A button about an import. `n` is a page or, with `event`, the number of a file's entry."""

    action: ImportAction
    token: str
    n: int = 0
    event: str = ""


class BookingAction(StrEnum):
    CHOOSE = "choose"
    BOOK = "book"
    CANCEL = "cancel"


class BookingPress(CallbackData, prefix="book"):
    """`choice` is a class's id, `@` and a venue's key, or nothing for any place and time."""

    action: BookingAction
    choice: str = ""
    child: bool = False


class ContactAction(StrEnum):
    WRITE = "write"
    CALL = "call"
    PHONE = "phone"


class ContactPress(CallbackData, prefix="ask"):
    action: ContactAction


class PersonAction(StrEnum):
    LIST = "list"
    OPEN = "open"
    REPLY = "reply"
    DONE = "done"
    MUTE = "mute"
    UNMUTE = "unmute"
    PICK_CLASS = "classes"
    PLACE = "place"


class PersonPress(CallbackData, prefix="who"):
    """An organiser's button about a newcomer or a question. In a list, `person` is the page."""

    action: PersonAction
    person: int = 0
    event: str = ""


class ClubField(StrEnum):
    """What can be edited. A first run asks for those up to the time zone, in this order."""

    NAME = "name"
    ABOUT = "about"
    ADDRESS = "address"
    POINT = "point"
    HOURS = "hours"
    PRICE = "price"
    CONTACTS = "contacts"
    ZONE = "zone"
    LOGO = "logo"
    FREE = "free"
    VENUES = "venues"
    VENUE = "venue"
    NOTE = "note"
    FORMING = "forming"
    PRICES = "prices"


class ClubPress(CallbackData, prefix="club"):
    """A button of the club's editor. `n` numbers a venue or a price, and is -1 for a new one."""

    action: DraftAction
    token: str
    field: ClubField | None = None
    n: int = -1
    value: str = ""


class TeamAction(StrEnum):
    INVITE = "invite"
    ASK_TO_REMOVE = "rm"
    REMOVE = "removed"


class TeamPress(CallbackData, prefix="team"):
    action: TeamAction
    person: int = 0


class BulletinPress(CallbackData, prefix="tell"):
    """Chooses an announcement's readers or, with `send`, sends it to those."""

    token: str
    people: bool
    chats: bool
    send: bool = False


class DropChat(CallbackData, prefix="dropchat"):
    chat: int
    topic: int = 0


def sign_up_line(data: str) -> str | None:
    """The event whose list a press changes, if it does. Such presses wait in one line."""
    found = re.fullmatch(r"e:(?:join|leave):([\w-]+)", data, re.ASCII)
    return found[1] if found else None


irreversible(EventPress, lambda press: press.wish in (EventAction.JOIN, EventAction.LEAVE))
irreversible(
    ManagePress,
    lambda press: (
        press.order
        in (ManageAction.CONFIRM_CANCEL, ManageAction.CONFIRM_DELETE, ManageAction.REINSTATE)
    ),
)
irreversible(DraftPress, lambda press: press.stroke in (DraftAction.SAVE, DraftAction.DISCARD))
irreversible(SendLetter)
irreversible(BookingPress, lambda press: press.action is not BookingAction.CHOOSE)
irreversible(ContactPress, lambda press: press.action is ContactAction.CALL)
irreversible(
    PersonPress, lambda p: p.action in (PersonAction.DONE, PersonAction.MUTE, PersonAction.PLACE)
)
irreversible(ClubPress, lambda press: press.action in (DraftAction.SAVE, DraftAction.DISCARD))
irreversible(TeamPress, lambda press: press.action is TeamAction.REMOVE)
irreversible(BulletinPress, lambda press: press.send)
irreversible(DropChat)
irreversible(ApplyImport)
irreversible(
    ImportPress, lambda press: press.action not in (ImportAction.PAGE, ImportAction.ASK_TO_UNDO)
)
