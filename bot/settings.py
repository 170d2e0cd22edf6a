"""The operator's settings, from the environment and from `.env`."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from ipaddress import ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
)
from redis.connection import parse_url

from bot.decoding import decode
from bot.errors import StartupError

_UNPREFIXED = ("bot_token", "redis_url", "telegram_api_url")
"""The variables of all other settings begin with NARDY_."""
_USUAL_ADDRESS = "127.0.0.1:8080"
_GET_A_TOKEN = "send /newbot to @BotFather in Telegram and put BOT_TOKEN=<its token> in .env"


class Settings(BaseModel):
    """Built directly, it holds its arguments and the defaults; `load_settings` reads the rest."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    bot_token: SecretStr | None = None
    redis_url: SecretStr | None = None
    telegram_api_url: str | None = None
    proxy: SecretStr | None = None
    api_files: Path | None = None
    data_dir: Path = Path("data")
    private_rate: PositiveInt = 60
    group_rate: PositiveInt = 20
    global_rate: PositiveInt = 1800
    delay: int = Field(default=10, ge=0, le=60)
    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    public_url: str | None = None
    trusted_proxies: tuple[IPvAnyNetwork, ...] = (ip_network("127.0.0.0/8"), ip_network("::1"))
    listen: str | None = None
    log_format: Literal["json", "text"] | None = None
    engines: int = Field(default=2, ge=1, le=32)
    admins: frozenset[int] = frozenset()
    club: Path | None = None
    backups: int = Field(default=7, ge=0, le=365)

    @property
    def address(self) -> tuple[str, int] | None:
        """Of the worker's own HTTP server, if it needs one."""
        listen = self.listen or ((self.webhook_url or self.public_url) and _USUAL_ADDRESS)
        if not listen:
            return None
        host, _, port = listen.rpartition(":")
        return host.strip("[]") or "127.0.0.1", int(port)

    @property
    def backup_folder(self) -> Path:
        return self.data_dir / "backups"

    def require_secret(self) -> str:
        secret = self.webhook_secret.get_secret_value() if self.webhook_secret else ""
        if not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret):
            raise StartupError(
                "A webhook needs NARDY_WEBHOOK_SECRET, of Latin letters, digits, _ and -: "
                "make one with `openssl rand -hex 32`."
            )
        return secret

    def require_token(self) -> str:
        if self.bot_token is None:
            raise StartupError(f"BOT_TOKEN is not set: {_GET_A_TOKEN}.")
        token = self.bot_token.get_secret_value()
        bot_id, _, secret = token.partition(":")
        if not bot_id.isdecimal() or not secret or any(map(str.isspace, token)):
            raise StartupError(
                f"BOT_TOKEN is malformed (expected digits:letters, no spaces): {_GET_A_TOKEN}."
            )
        return token

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None:
            try:
                parse_url(url.get_secret_value())  # type: ignore[no-untyped-call]
            except ValueError:
                # The parser's own message may quote a part of the password.
                raise ValueError(
                    "expected redis://[:password@]host[:port][/db], rediss://... or unix://..."
                ) from None
        return url

    @field_validator("telegram_api_url")
    @classmethod
    def _check_api_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not _is_web_address(url):
            raise ValueError("expected http://host[:port] or https://host[:port]")
        return url.rstrip("/")

    @field_validator("proxy")
    @classmethod
    def _check_proxy(cls, proxy: SecretStr | None) -> SecretStr | None:
        if proxy is None:
            return None
        # Names are always resolved by the proxy, which is what curl's socks5h asks for.
        url = re.sub("^socks5h:", "socks5:", proxy.get_secret_value())
        with suppress(ValueError):
            parts = urlsplit(url)
            bare = not (parts.path.strip("/") or parts.query or parts.fragment)
            if parts.scheme in ("http", "socks5") and parts.hostname and parts.port and bare:
                return SecretStr(url)
        raise ValueError(
            "expected socks5://user:password@host:port or http://user:password@host:port, "
            "with any / ? # in the password written as %2F %3F %23 (MTProto proxies do not work)"
        )

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str | None) -> str | None:
        if url is not None and not _is_web_address(url):
            raise ValueError("expected an address such as https://example.org/telegram")
        return url

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        origin = url.lower().rstrip("/").removesuffix(":443")
        if not (re.fullmatch(r"https://[^/?#@\s]+", origin) and _is_web_address(origin)):
            raise ValueError("expected an address with no path, such as https://club.example")
        # A browser names its origin in this form.
        return "https://" + origin.removeprefix("https://").encode("idna").decode()

    @field_validator("listen")
    @classmethod
    def _check_listen(cls, listen: str | None) -> str | None:
        port = (listen or "1").rpartition(":")[2]
        if not (port.isascii() and port.isdecimal() and 0 < int(port) < 2**16):
            raise ValueError("expected a port, or host:port such as 0.0.0.0:8080")
        return listen

    @field_validator("admins", mode="before")
    @classmethod
    def _split_ids(cls, listed: object) -> object:
        if not isinstance(listed, str):
            return listed
        ids = re.findall(r"[^\s,;\[\]]+", listed)
        if not all(each.isascii() and each.isdecimal() for each in ids):
            raise ValueError(
                "expected numbers such as 123456789,987654321; /id tells each person theirs"
            )
        return ids

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split_networks(cls, listed: object) -> object:
        if not isinstance(listed, str):
            return listed
        try:
            return [ip_network(each, strict=False) for each in re.findall(r"[^\s,;]+", listed)]
        except ValueError:
            raise ValueError("expected addresses such as 10.0.0.5,172.16.0.0/12") from None

    @field_validator("data_dir", "club", "api_files")
    @classmethod
    def _expand_home(cls, folder: Path | None) -> Path | None:
        if folder is None:
            return None
        try:
            return folder.expanduser()
        except RuntimeError:
            raise ValueError("no home folder is known for its ~") from None


def load_settings() -> Settings:
    """Read the environment, then `.env` in the working folder. An empty value counts as unset."""
    variables = {
        name: "NARDY_" * (name not in _UNPREFIXED) + name.upper() for name in Settings.model_fields
    }
    # Docker's --env-file leaves the quotes in a value.
    values = (
        (name.upper(), re.sub(r"^([\"'])(.*)\1$", r"\2", (value or "").strip()).strip())
        for name, value in (*_read_env_file(), *os.environ.items())
    )
    given = {name: value for name, value in values if value}
    try:
        return Settings.model_validate({n: given[v] for n, v in variables.items() if v in given})
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise StartupError(f"{variables[str(problem['loc'][0])]} is not valid: {cause}.") from None


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _read_env_file() -> Iterator[tuple[str, str | None]]:
    """The names and values of `.env`. The parser itself is used, since it names a bad line."""
    path = Path(".env")  # which is a folder for those who call their virtual environment so
    try:
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise StartupError(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    for number, line in enumerate(text.splitlines(), start=1):
        for binding in parse_stream(StringIO(line)):
            if binding.error:
                raise StartupError(
                    f"Line {number} of .env is not NAME=value: check its = and its quotes."
                )
            yield binding.key or "", binding.value
