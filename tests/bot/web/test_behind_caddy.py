"""The project's Caddyfile in a real Caddy on loopback, with TLS from Caddy's own authority."""

import asyncio
import ssl
from contextlib import suppress
from pathlib import Path

import pytest
from aiohttp import ClientError, ClientSession, TCPConnector

from bot.errors import StartupError
from bot.ops.doctor import _page
from bot.settings import Settings
from tests.command import NARDY, PATIENCE, launcher, output
from tests.pages import Pages, free_port

CADDYFILE = Path(__file__).parents[3] / "Caddyfile"
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
}
"""
ROOT_CERTIFICATE = "caddy/pki/authorities/local/root.crt"


@pytest.fixture
async def https(stage, tmp_path, request):
    """A client of a bot that stands behind Caddy. Its parameter is put after the address."""
    origin = f"https://localhost:{free_port()}" + getattr(request, "param", "")
    upstream = f"127.0.0.1:{free_port()}"
    await stage.stop()
    await stage.start(
        public_url=origin,
        listen=upstream,
        webhook_url=f"http://{upstream}/hook",
        webhook_secret="s3cret",
    )
    (tmp_path / "Caddyfile").write_text(f"{ON_LOOPBACK}import {CADDYFILE}\n")
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    async with launcher(tmp_path) as start:
        caddy = await start(
            "caddy", "run", NARDY_PUBLIC_URL=origin, NARDY_UPSTREAM=upstream, **folders
        )
        await asyncio.wait_for(caddy.stdout.readuntil(b"certificate obtained"), PATIENCE)
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust.load_verify_locations(tmp_path / ROOT_CERTIFICATE)
        async with ClientSession(connector=TCPConnector(ssl=trust)) as client:
            async with asyncio.timeout(PATIENCE):
                while True:
                    with suppress(ClientError):
                        await client.get(origin)
                        break
            yield client


@pytest.mark.parametrize("https", ["", "/"], ids=["bare", "slash"], indirect=True)
async def test_a_move_and_the_webhook_pass_and_the_private_routes_do_not(stage, https):
    origin, secret = stage.app.settings.public_url, "X-Telegram-Bot-Api-Secret-Token"
    mover, _ = await stage.begin("/long 1")
    tab = await Pages(stage, https).join(mover)
    await tab.move()
    assert tab.match["actor"] != tab.match["seat"]
    await tab.ws.close()
    for word, status in (("s3cret", 200), ("wrong", 403)):
        sent = await https.post(f"{origin}/hook", json={"update_id": 1}, headers={secret: word})
        assert sent.status == status
    assert (await https.get(origin)).url.path == "/app/"
    for path in ("/metrics", "/health", "/ready", "/app/%2e%2e/metrics"):
        assert (await https.get(origin + path, headers={secret: "s3cret"})).status == 404


async def test_the_doctor_checks_the_address(stage, https, redis_url, tmp_path):
    origin = stage.app.settings.public_url
    async with launcher(tmp_path) as start:
        doctor = await start(
            NARDY,
            "doctor",
            BOT_TOKEN=stage.telegram.token,
            TELEGRAM_API_URL=stage.telegram.url,
            REDIS_URL=redis_url,
            NARDY_PUBLIC_URL=origin,
            SSL_CERT_FILE=str(tmp_path / ROOT_CERTIFICATE),
        )
        assert f"{origin}/app/ answers, its socket too" in await output(doctor)
    with pytest.raises(StartupError, match="its certificate"):
        await _page(Settings(public_url=origin))


async def test_the_doctor_sees_metrics_that_are_public_and_a_site_that_is_not_ours(stage, pages):
    for origin, fault in ((pages.origin, "/metrics is public"), (stage.telegram.url, "forward")):
        with pytest.raises(StartupError, match=fault):
            await _page(Settings().model_copy(update={"public_url": origin}))
