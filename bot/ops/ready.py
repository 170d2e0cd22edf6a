"""`nardy ready`, for Docker's health check, since the image has no curl."""

from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from bot.errors import StartupError
from bot.settings import Settings


def check_ready(settings: Settings) -> None:
    if settings.address is None:
        raise StartupError("The bot has no HTTP routes: set NARDY_LISTEN.")
    host, port = settings.address
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    try:
        url = f"http://{f'[{host}]' if ':' in host else host}:{port}/ready"
        with build_opener(ProxyHandler({})).open(url, timeout=4) as answer:
            print(answer.read().decode())
    except HTTPError as error:
        raise StartupError(f"Not ready: {error.read().decode()}.") from None
    except OSError:
        raise StartupError(f"Nothing answers on port {port}.") from None
