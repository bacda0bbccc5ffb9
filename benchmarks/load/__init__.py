"""Crowds against servers that this starts itself, on loopback. docs/performance.md has the method."""
