"""Variables from `.env` and from the environment, as people really write them."""

import os
from collections.abc import Mapping
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.decoding import UnreadableText, decode
from bot.errors import StartupError

ENV_FILE = Path(".env")


def read_variables() -> dict[str, str]:
    """All variables, by their names in lower case. The environment wins over the file."""
    return _tidy(_read_env_file()) | _tidy(os.environ)


def _read_env_file() -> dict[str, str]:
    try:
        # Some people call their virtual environment .env.
        text = "" if ENV_FILE.is_dir() else decode(ENV_FILE.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StartupError(f"Cannot read {ENV_FILE.absolute()}: {error.strerror}.") from None
    except UnreadableText as error:
        raise StartupError(f"Cannot read {ENV_FILE.absolute()}: {error}.") from None
    variables = {}
    for number, line in enumerate(text.splitlines(), start=1):
        for binding in parse_stream(StringIO(line)):
            if binding.error:
                raise StartupError(
                    f"Line {number} of {ENV_FILE} is not NAME=value: check its = and its quotes."
                )
            if binding.key and binding.value is not None:
                variables[binding.key] = binding.value
    return variables


def _tidy(variables: Mapping[str, str]) -> dict[str, str]:
    values = {name.lower(): _unquote(value.strip()).strip() for name, value in variables.items()}
    return {name: value for name, value in values.items() if value}


def _unquote(value: str) -> str:
    """Strip the quotes that `docker run --env-file` leaves in a value."""
    return value[1:-1] if value[:1] + value[-1:] in ('""', "''") else value
