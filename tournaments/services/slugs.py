"""Makes the slugs of clubs, congresses and tournaments. A slug never changes, since links to it are printed."""

from itertools import count

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from tournaments.models import Club, Congress, Tournament
from trf_io._internal import latin

_RESERVED = frozenset({"new", "sample", "import"})  # left free for pages beside the slugs


def save_with_slug(row: Club | Congress | Tournament) -> None:
    rows = type(row)._base_manager  # a deleted tournament keeps its slug, in case it comes back
    stem = slugify(latin(row.name))[:50].strip("-") or type(row).__name__.lower()
    taken = _RESERVED | set(rows.filter(slug__startswith=stem).values_list("slug", flat=True))
    for number in count(1):
        row.slug = stem if number == 1 else f"{stem}-{number}"
        if row.slug in taken:
            continue
        try:
            with transaction.atomic():
                row.save()
        except IntegrityError:
            # Someone else may have taken the slug since it was looked up.
            if not rows.filter(slug=row.slug).exists():
                raise
        else:
            return
