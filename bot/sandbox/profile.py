"""How the bot presents itself, and the settings that its owner chose."""

from dataclasses import dataclass, field

from bot.sandbox.wire import Json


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
