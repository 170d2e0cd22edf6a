"""Redis: records, transactions, timers, the inbox's stream and the worker loop."""
