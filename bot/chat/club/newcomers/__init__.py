"""Booking a first lesson, and writing to the organisers."""
