"""The desk: the pages from which organisers run a tournament day."""
