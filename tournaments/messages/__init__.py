"""The messages that are stored, and the wording of any message in the reader's language.

A text that is shown at once is translated where it is made, with gettext. One that is stored, or that a library
makes, is a `Message`, and `in_words` translates it when it is shown. Importing this package declares every code.
"""

from tournaments.messages import (  # noqa: F401
    backups,
    checklist,
    congress_changes,
    erased,
    fees,
    game_terms,
    hand_edits,
    import_checks,
    imports,
    invitation,
    jobs,
    mail_problems,
    moves,
    places,
    printing,
    prizes,
    readiness,
    setting_names,
    summaries,
    tables,
)
from tournaments.messages.translating import in_words
from trf_io._internal import declare_wordings

__all__ = ["in_words"]

declare_wordings()
