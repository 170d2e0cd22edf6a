import pytest

from tests.bot.tournaments.conftest import club  # noqa: F401
from tests.bot.web.steps import site_organiser
from tests.pages import phones, serving_pages
from tests.push_service import push_service


@pytest.fixture
async def pages(stage):
    async with serving_pages(stage) as pages:
        yield pages


@pytest.fixture
async def phone(pages, browser):
    """Opens a user's Mini App or, with no user, an address in an ordinary browser."""

    async with phones(browser, pages.origin) as open_phone:

        def launch(url, user=None, **options):
            return open_phone(
                pages.stage.telegram.launch_url(user, url) if user else url, **options
            )

        yield launch


@pytest.fixture
async def organiser(pages, redis_url):
    """One who has no Telegram."""
    return await site_organiser(pages, redis_url)


@pytest.fixture
async def pushes(monkeypatch):
    async with push_service(monkeypatch) as service:
        yield service
