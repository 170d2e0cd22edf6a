"""What the club's buttons send back."""

import re
from enum import StrEnum

from bot.club.subscriptions import Scope
from bot.telegram.screens import Press


class SchedulePage(Press, prefix="sched"):
    number: int


class SeriesPage(Press, prefix="dates"):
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
    MUTE_HERE = "hush"
    """The same under a reminder, which stays as it is."""
    DETAILS = "more"
    """Opens the event in a new message, as `SCHEDULE` does the schedule."""
    SCHEDULE = "all"
    POSTER = "poster"


class EventPress(Press, prefix="e"):
    action: EventAction
    id: str

    irreversible = (EventAction.JOIN, EventAction.LEAVE)


class RemindPress(Press, prefix="rem"):
    """Chooses a scope, switches a lead on or off, or with neither stops reminders."""

    scope: Scope | None = None
    lead: int | None = None
    on: bool = True


class DigestPress(Press, prefix="digest"):
    on: bool
    in_reminders: bool = False


class StopReminders(Press, prefix="quiet"):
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


class ManagePress(Press, prefix="org"):
    action: ManageAction
    id: str
    series: bool = False

    irreversible = (
        ManageAction.CONFIRM_CANCEL,
        ManageAction.CONFIRM_DELETE,
        ManageAction.REINSTATE,
    )


class GuestAction(StrEnum):
    LIST = "list"
    ADMIT = "admit"
    REMOVE = "remove"


class GuestPress(Press, prefix="guests"):
    action: GuestAction
    id: str
    n: int = 0
    """The page, how many to admit, or whom to remove."""

    irreversible = (GuestAction.ADMIT, GuestAction.REMOVE)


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
    """It is asked for only if the title does not settle it, and the poster never."""
    POSTER = "poster"


class DraftAction(StrEnum):
    ASK = "ask"
    SET = "set"
    REVIEW = "review"
    SAVE = "save"
    DISCARD = "discard"


class DraftPress(Press, prefix="draft"):
    action: DraftAction
    token: str
    field: Field | None = None
    value: str = ""

    irreversible = (DraftAction.SAVE, DraftAction.DISCARD)


class SendMessagePress(Press, prefix="mail"):
    token: str

    irreversible = True


class ApplyImport(Press, prefix="import"):
    token: str

    irreversible = True


class ImportAction(StrEnum):
    PAGE = "page"
    SAME = "same"
    DIFFERENT = "other"
    KEEP_DATE = "keep"
    ALL_SAME = "all"
    ASK_KINDS = "kinds"
    KIND = "kind"
    ALL_TOURNAMENTS = "cups"
    VENUE = "venue"
    ASK_AGAIN = "again"
    ASK_TO_UNDO = "undo"
    UNDO = "undone"


class ImportPress(Press, prefix="imp"):
    """A button about an import. `n` is a page, or the number of a file's entry. `event` answers
    a question about that entry: it is a listed event's id, a kind or a venue's id."""

    action: ImportAction
    token: str
    n: int = 0
    event: str = ""

    irreversible = frozenset(ImportAction) - {
        ImportAction.PAGE,
        ImportAction.ASK_TO_UNDO,
        ImportAction.ASK_KINDS,
    }


class BookingAction(StrEnum):
    CHOOSE = "choose"
    BOOK = "book"
    MOVE = "move"
    CANCEL = "cancel"


class BookingPress(Press, prefix="book"):
    """`choice` is a class's id, `@` and a venue's key, or nothing for any place and time."""

    action: BookingAction
    choice: str = ""
    number: int = 0
    """Whom it is for. See `Pupil.number`."""

    irreversible = (BookingAction.BOOK, BookingAction.MOVE, BookingAction.CANCEL)


class ContactAction(StrEnum):
    WRITE = "write"
    CALL = "call"
    PHONE = "phone"
    END = "end"


class ContactPress(Press, prefix="ask"):
    action: ContactAction

    irreversible = (ContactAction.CALL,)


class PersonAction(StrEnum):
    LIST = "list"
    OPEN = "open"
    REPLY = "reply"
    DONE = "done"
    MUTE = "mute"
    UNMUTE = "unmute"
    PICK_CLASS = "classes"
    PLACE = "place"
    SEND_HELD = "held"
    ASK_TO_CLOSE = "askclose"
    CLOSE = "close"


class PersonPress(Press, prefix="who"):
    """An organiser's button about a newcomer or a question. In a list, `person` is the page."""

    action: PersonAction
    person: int = 0
    event: str = ""

    irreversible = (
        PersonAction.DONE,
        PersonAction.MUTE,
        PersonAction.PLACE,
        PersonAction.SEND_HELD,
        PersonAction.CLOSE,
    )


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


class ClubPress(Press, prefix="club"):
    """A button of the club's editor. `n` numbers a venue or a price, and is -1 for a new one."""

    action: DraftAction
    token: str
    field: ClubField | None = None
    n: int = -1
    value: str = ""

    irreversible = (DraftAction.SAVE, DraftAction.DISCARD)


class TeamAction(StrEnum):
    INVITE = "invite"
    ASK_TO_REMOVE = "rm"
    REMOVE = "removed"


class TeamPress(Press, prefix="team"):
    action: TeamAction
    person: int = 0

    irreversible = (TeamAction.REMOVE,)


class AnnouncePress(Press, prefix="tell"):
    """Chooses an announcement's readers or, with `send`, sends it to those."""

    token: str
    people: bool
    chats: bool
    send: bool = False

    def is_irreversible(self) -> bool:
        return self.send


class DropChat(Press, prefix="dropchat"):
    chat: int
    topic: int = 0

    irreversible = True


def sign_up_line(data: str) -> str | None:
    """The event whose list a press changes, if it does. Such presses wait in one line."""
    found = re.fullmatch(r"e:(?:join|leave):([\w-]+)", data, re.ASCII)
    return found[1] if found else None
