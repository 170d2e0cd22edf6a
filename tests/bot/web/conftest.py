import pytest

from tests.bot.tournaments.conftest import club  # noqa: F401
from tests.pages import phones, serving_pages


@pytest.fixture
async def pages(stage):
    async with serving_pages(stage) as pages:
        yield pages


@pytest.fixture
async def phone(pages):
    """Opens a user's Mini App or, with no user, an address in an ordinary browser."""

    async with phones(pages.origin) as open_phone:

        def launch(url, user=None, **options):
            return open_phone(
                pages.stage.telegram.launch_url(user, url) if user else url, **options
            )

        yield launch
