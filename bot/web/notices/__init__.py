"""Telling people things on the site: a list on their pages, and web push."""
