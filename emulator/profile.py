"""How the bot presents itself, and the settings that its owner chose."""

from dataclasses import dataclass, field

from emulator.wire import Json


@dataclass(frozen=True)
class Audience:
    """Who is shown a list of commands."""

    language: str = ""
    scope: str = "default"
    chat_id: int | None = None
    user_id: int | None = None


@dataclass
class Profile:
    commands: dict[Audience, list[Json]] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    short_descriptions: dict[str, str] = field(default_factory=dict)
    privacy_mode: bool = True
    inline_feedback: bool = False
    menu_button: Json | None = None
    """The Mini App that the menu button opens, if it does not list the commands."""

    def menu(self, chat_id: int, user_id: int, language: str, *, admin: bool) -> list[Json]:
        """The commands that a person is offered: those of the narrowest scope that has any."""
        scopes: list[tuple[str, int | None, int | None]] = [
            ("chat_member", chat_id, user_id),
            ("chat_administrators", chat_id, None),
            ("chat", chat_id, None),
            ("all_chat_administrators", None, None),
            ("all_private_chats" if chat_id > 0 else "all_group_chats", None, None),
            ("default", None, None),
        ]
        audiences = (
            Audience(code, *scope)
            for scope in scopes
            if admin or "administrators" not in scope[0]
            for code in (language, "")
        )
        return next(filter(None, map(self.commands.get, audiences)), [])
