"""Work for the engines: queued in Redis, and done in a bounded pool of processes."""
