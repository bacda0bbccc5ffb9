"""Matchings in graphs. Nothing here knows about chess."""
