"""Ranks plays and cube actions."""
