"""What a table asks of the outbox. The words and the picture are made when the turn comes."""

from bot.telegram.outbox_items import Lane, OutboxEntry


class TableSlip(OutboxEntry):
    table: str
    timed: bool

    @property
    def subject(self) -> str:
        return self.table

    @property
    def lane(self) -> Lane:
        return Lane.CLOCK if self.timed else Lane.LIVE


class StaleBoard(TableSlip):
    kind = "board"


class DueNotice(TableSlip):
    kind = "notice"


class DueResult(TableSlip):
    """For the group whose challenge was played out in private."""

    kind = "result"
