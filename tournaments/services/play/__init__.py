"""Rounds and their results."""
