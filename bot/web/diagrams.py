"""The pictures of the rules and the glossary.

A picture's address says all that it depends on, since an `img` in the Mini App is asked for with
neither a cookie nor the launch data.
"""

import asyncio
from functools import cache

from aiohttp import web

from bot.learn.diagrams import diagrams
from bot.locales import Language, Translator
from bot.users import Preferences
from bot.web import assets
from bot.wording.diagrams import diagram_scene
from rendering import Theme, draw, encode
from rules import Variant

PATH = "/app/diagrams/{language}/{theme}/{home}/{game}/{topic}.jpg"
SIZE = 720, 600

_HOME_LEFT = {"left": True, "right": False}


def path_of(tr: Translator, preferences: Preferences, game: Variant, topic: str) -> str:
    home = "left" if preferences.home_left else "right"
    return PATH.format(
        language=tr.language, theme=preferences.theme, home=home, game=game, topic=topic
    )


async def respond(request: web.Request) -> web.Response:
    asked = request.match_info
    try:
        look = Language(asked["language"]), Theme(asked["theme"]), _HOME_LEFT[asked["home"]]
        picture = await asyncio.to_thread(_picture, *look, Variant(asked["game"]), asked["topic"])
    except (KeyError, ValueError):
        raise web.HTTPNotFound from None
    return assets.send(request, picture)


@cache
def _picture(
    language: Language, theme: Theme, home_left: bool, game: Variant, topic: str
) -> assets.Asset:
    preferences = Preferences(theme=theme, home_left=home_left)
    scene = diagram_scene(Translator(language), preferences, diagrams()[topic][game], game)
    return assets.asset("image/jpeg", encode(draw(scene).resize(SIZE)))
