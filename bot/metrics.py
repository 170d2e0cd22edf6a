"""What a worker counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

UPDATES = Histogram(
    "nardy_update_seconds", "From an update's arrival to its effect", buckets=_SECONDS
)
FLOODED = Counter("nardy_flooded_updates", "Updates turned away unread")
CALLS = Counter("nardy_telegram_calls", "Sends and edits, by outcome", ["method", "fate"])
ENGINE_SECONDS = Histogram(
    "nardy_engine_seconds", "Time to answer a job", ["job"], buckets=_SECONDS
)
OUTAGES = Counter("nardy_outages", "Gaps in receiving updates, which clocks are not charged for")
ERRORS = Counter("nardy_errors", "Errors logged")
BACKLOG = Gauge("nardy_backlog", "Work that is due, in all workers together", ["queue"])
TIMED_MATCHES = Gauge("nardy_timed_matches", "Timed matches in progress, in all workers together")
UNHEARD = Gauge("nardy_unheard_seconds", "Since updates were last known to be coming through")
