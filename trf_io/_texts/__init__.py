"""The library's wordings, by subject.

The commands print the English, and scripts may rely on it. So a few singulars read like their plurals.
"""

from importlib import import_module


def declare_wordings() -> None:
    """Declare every code of the library, for a process that words stored messages. A reader loads only its own."""
    for name in ("checklist", "entries", "formats", "games", "rating_lists", "time_control", "trf"):
        import_module(f"{__name__}.{name}")
