"""For whoever runs the bot: health and metrics, logs, the doctor, and backups."""
