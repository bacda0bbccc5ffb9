"""Searches the history as the reader sees it: in their language, and without case or accents.

Only Python can word an entry, which is slow. So the database first leaves out, by their stored `search_text`, the
entries that cannot match.
"""

import re
from collections.abc import Iterator
from functools import cache

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from django.utils import translation

from tournaments.messages import in_words
from tournaments.messages.translating import templates_of
from tournaments.models import HistoryEntry
from tournaments.models.search_text import ANY_WORD, USUAL_WORDINGS, code_term, runs_in
from trf_io._internal import fold

_BATCH = 200
# A run of letters that is in more wordings, such as "a", would make a slow query that leaves out little.
_MOST_WORDINGS = 40
_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
# A value and the letters around it make one word, which is in neither the wording nor the value.
_JOINED_PLACEHOLDER = re.compile(r"\w%\(|%\(\w+\)s\w")


def matching(entries: QuerySet[HistoryEntry], query: str) -> Iterator[HistoryEntry]:
    """Those of the entries that have every word of the query, in their order. It reads only as far as it is asked."""
    words = fold(query).split()
    fold_word = cache(fold)  # folding is slow, and a long history repeats few words
    candidates = entries.filter(*map(_may_have, set(runs_in(query))))
    batch = list(candidates[:_BATCH])
    while batch:
        for entry in batch:
            shown = " ".join(map(in_words, (entry.summary, entry.reason, entry.user_name)))
            text = " ".join(map(fold_word, shown.split()))
            if all(word in text for word in words):
                yield entry
        onwards = "revision__lt" if entries.query.standard_ordering else "revision__gt"
        rest = candidates.filter(**{onwards: batch[-1].revision})
        batch = list(rest[:_BATCH]) if len(batch) == _BATCH else []


def _may_have(run: str) -> Q:
    """A filter that keeps every entry whose words may have this run of letters or digits."""
    wordings = _folded_wordings(translation.get_language())
    codes = [code for code, text in wordings.items() if run in text or text == ANY_WORD]
    if len(codes) > _MOST_WORDINGS:
        return Q()
    terms = [run, ANY_WORD, *map(code_term, codes)]
    # Not `contains`, which ignores case on SQLite.
    return Q(*(GreaterThan(StrIndex("search_text", Value(term)), 0) for term in terms), _connector=Q.OR)


@cache
def _folded_wordings(language: str) -> dict[str, str]:
    """By its code, the folded text of each wording in all its plural forms."""
    with translation.override(language):
        texts = {code: " ".join(templates_of(wording)) for code, wording in USUAL_WORDINGS.items()}
    return {
        code: ANY_WORD if _JOINED_PLACEHOLDER.search(text) else fold(_PLACEHOLDER.sub(" ", text))
        for code, text in texts.items()
    }
