"""Redis: records, transactions, timers, the inbox's stream and the worker loop."""

from bot.storage.jobs import Job, Task
from bot.storage.places import Place
from bot.storage.records import Record, Versioned
from bot.storage.store import Store, Transaction
from bot.storage.timers import Timer, set_timer

__all__ = [
    "Job",
    "Place",
    "Record",
    "Store",
    "Task",
    "Timer",
    "Transaction",
    "Versioned",
    "set_timer",
]
