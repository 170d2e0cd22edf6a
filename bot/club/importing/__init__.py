"""Loading a schedule from a file: matching it to what is listed, applying it, undoing it."""
