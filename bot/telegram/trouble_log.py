"""A trouble that lasts is logged when it begins or changes and when it ends, not at every try."""

import logging

log = logging.getLogger(__name__)


class TroubleLog:
    def __init__(self) -> None:
        self.standing = ""

    def make(self, trouble: str) -> None:
        if trouble != self.standing:
            self.standing = trouble
            log.warning("%s", trouble)

    def withdraw(self) -> None:
        if self.standing:
            self.standing = ""
            log.info("Receiving updates again.")
