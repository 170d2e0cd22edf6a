"""The log: a JSON object a line or, in a terminal, plain text."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

from bot import metrics

_TOKEN = re.compile(r"(?<=/bot)[0-9]+(:|%3A)[\w-]+", re.IGNORECASE)
_PASSWORD = re.compile(r"(?<=://)[^/\s]*@")
_USUAL = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class _Text(logging.Formatter):
    """Formats a line as text, without any token or password that an exception quotes."""

    def format(self, record: logging.LogRecord) -> str:
        if record.levelno >= logging.ERROR:
            metrics.ERRORS.inc()
        return _PASSWORD.sub("<password>@", _TOKEN.sub("<token>", self.line(record)))

    def line(self, record: logging.LogRecord) -> str:
        return super().format(record)


class _Json(_Text):
    def line(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _USUAL},
        }
        if record.exc_info:
            fields["error"] = self.formatException(record.exc_info)
        return json.dumps(fields, ensure_ascii=False, default=str)


def start_logging(form: str | None) -> None:
    as_json = form == "json" if form else not sys.stderr.isatty()
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else _Text("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
