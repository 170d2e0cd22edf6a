"""Someone on the site with scripts off: they follow links, fill in forms and press buttons."""

import re
from html.parser import HTMLParser
from itertools import count

from aiohttp import ClientSession, CookieJar
from yarl import URL

_ADDRESSES = count(1)


class Html(HTMLParser):
    """A document's visible text, links and forms."""

    def __init__(self, source):
        super().__init__()
        self.text, self.links, self.forms, self.meta = "", [], [], {}
        self._collecting = self._select = None
        self.feed(source)
        self.text = re.sub(r"\s+", " ", self.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "meta":
            self.meta[has.get("property") or has.get("name")] = has.get("content")
        elif tag == "form":
            self.forms.append({"label": "", "action": has.get("action"), "fields": [], "ticks": []})
        elif tag == "a":
            self.links.append(link := {"label": "", "href": has["href"]})
            self._collecting = link, "label"
        elif tag == "button" and has.get("type") != "button":
            self._collecting = self.forms[-1], "label"
        elif tag == "select":
            self._select = has["name"]
        elif tag == "option" and "selected" in has:
            self._field(self._select, has["value"])
        elif tag == "textarea":
            self._collecting = self._field(has["name"], ""), 1
        elif tag == "input" and has.get("type") in ("radio", "checkbox") and "checked" not in has:
            self.forms[-1]["ticks"].append(has.get("value"))
        elif tag == "input" and has.get("type") != "search":
            self._field(has["name"], has.get("value", "on" if "checked" in has else ""))

    def handle_endtag(self, tag):
        if tag in ("a", "button", "textarea"):
            self._collecting = None

    def handle_data(self, data):
        self.text += data
        if self._collecting:
            target, key = self._collecting
            target[key] += data

    def _field(self, name, value):
        self.forms[-1]["fields"].append(field := [name, value])
        return field


class Visitor:
    """One browser with its cookies. Unless a network is given, it has one of its own."""

    def __init__(self, pages, network=None, language="en", user=None):
        self.pages, self.stage, n = pages, pages.stage, next(_ADDRESSES)
        headers = {"X-Forwarded-For": network or f"100.64.{n // 250}.{n % 250}"}
        headers |= {"Accept-Language": language, "User-Agent": "Android Chrome/130"}
        if user:
            headers["X-Telegram-Launch"] = self.stage.telegram.launch_data(user)
        self.http = ClientSession(cookie_jar=CookieJar(unsafe=True), headers=headers)

    @property
    def text(self):
        return self.html.text

    @property
    def cookie(self):
        return next((each.value for each in self.http.cookie_jar if "session" in each.key), None)

    @property
    def id(self):
        """Whom the last document was for. A board's frame does not say."""
        return int(re.search(r'data-person="(\d+)"', self.source)[1])

    async def open(self, address=None):
        """Open a page or, with none, reload. Returns its text."""
        url = URL(self.pages.origin).join(URL(address)) if address else self.url
        return await self._show(await self.http.get(url))

    async def follow(self, label):
        return await self.open(self.link(label))

    def link(self, label):
        found = [each["href"] for each in self.html.links if label in each["label"]]
        assert found, (label, self.text)
        return str(self.url.join(URL(found[0])))

    def form(self, label):
        """The first form with that button or, for one behind a question, that action."""
        named = [each for each in self.html.forms if ["do", label] in each["fields"]]
        found = named or [each for each in self.html.forms if label in each["label"]]
        assert found, (label, self.text)
        return found[0]

    async def press(self, label, settle=True, **typed):
        """Fill in a form and send it. `label` may be a form that was found earlier."""
        form = self.form(label) if isinstance(label, str) else label
        fields = [(name, value) for name, value in form["fields"] if name not in typed]
        for name, values in typed.items():
            fields += [(name, str(e)) for e in (values if isinstance(values, list) else [values])]
        url, origin = self.pages.origin + form["action"], {"Origin": self.pages.origin}
        text = await self._show(await self.http.post(url, data=fields, headers=origin))
        if settle:
            await (self.stage.settle() if self.stage.telegram.polling else self.stage.rest())
        return text

    async def board(self, url=None):
        """The socket of the board that this browser is on, once it has the match."""
        tab = await self.pages.open(str(url or self.url), http=self.http)
        await tab.receives("match")
        await tab.send("here")
        return tab

    async def _show(self, answer):
        self.status, self.url, self.headers = answer.status, answer.url, answer.headers
        self.source = await answer.text()
        self.html = Html(self.source)
        return self.text
