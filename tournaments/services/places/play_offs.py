"""The order of a play-off among players who finished level on points."""

from collections.abc import Mapping
from decimal import Decimal
from hashlib import sha256

from django.utils.translation import gettext as _

from pairing._internal import PLAY_OFF, format_points
from tournaments.messages import places
from tournaments.models import Entry, Tournament, User
from tournaments.services.refusals import InvalidFields, Refused
from tournaments.services.state import decisions
from tournaments.services.state.snapshots import snapshot
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import tiebreak_order


def digest(level: list[Entry]) -> str:
    """Of the players who are level, and their places so far."""
    return sha256(repr(sorted((entry.pk, entry.play_off_place or 0) for entry in level)).encode()).hexdigest()


def set_order(
    tournament: Tournament,
    points: Decimal,
    typed: Mapping[int, str],
    *,
    by: User | None,
    seen: str | None = None,
) -> None:
    """Store the places, by entry id, of those on these points who took part. `seen` is the `digest` that was shown.

    The play-off becomes the first tie-break, unless it is in the list already.
    """
    with changing(tournament, by) as change:
        state = snapshot(tournament)
        if not state.is_finished:
            raise Refused(_("A play-off can be entered once every game has its result."))
        level = decisions.level_groups(state).get(points, [])
        if seen not in (None, digest(level)):
            raise Refused(
                _("These players or their places have changed meanwhile. Nothing was saved: look again.")
            )
        order = _checked(typed, level)
        is_stored = all((e.play_off_points, e.play_off_place) == (points, order.get(e.pk)) for e in level)
        stored = tournament.entries.filter(play_off_points=points)
        if is_stored and stored.count() == len(level) and PLAY_OFF in tournament.tiebreaks:
            return
        # A play-off that one of these players has left is moot, and must not seem whole without them.
        left = {entry.play_off_points for entry in level if entry.play_off_place}
        tournament.entries.filter(play_off_points__in={points, *left}).update(
            play_off_points=None, play_off_place=None
        )
        for entry in level:
            entry.play_off_points, entry.play_off_place = points, order.get(entry.pk)
        Entry.objects.bulk_update(level, ["play_off_points", "play_off_place"])
        tiebreak_order.include(tournament, PLAY_OFF)
        change.note("play_off.set", places.PLAY_OFF_SET(points=format_points(points)))


def remove(tournament: Tournament, points: Decimal, *, by: User | None) -> None:
    with changing(tournament, by) as change:
        if tournament.entries.filter(play_off_points=points).update(
            play_off_points=None, play_off_place=None
        ):
            change.note("play_off.remove", places.PLAY_OFF_REMOVED(points=format_points(points)))


def _checked(typed: Mapping[int, str], level: list[Entry]) -> dict[int, int]:
    texts = {entry.pk: text for entry in level if (text := typed.get(entry.pk, "").strip())}
    allowed = {str(place) for place in range(1, len(level) + 1)}
    wrong = _("Give a place from 1 to %(last)d, or leave it empty.") % {"last": len(level)}
    if errors := {str(pk): wrong for pk, text in texts.items() if text not in allowed}:
        raise InvalidFields(errors)
    if len(texts) < 2:
        raise Refused(_("Give the places of at least two players."))
    return {pk: int(text) for pk, text in texts.items()}
