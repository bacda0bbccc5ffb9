"""Which tie-breaks an event uses, and in what order."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import UnknownTieBreak
from pairing._internal import LOTS, PLAY_OFF, allowed_tiebreaks, listed, rules_of, tiebreak
from tournaments.formats import format_of
from tournaments.messages import summaries
from tournaments.models import Tournament, User
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.state.tiebreak_names import WORDS, name_of
from tournaments.services.storage.writer import changing

MAX_TIEBREAKS = 20


def kinds_on_offer(tournament: Tournament) -> list[str]:
    """The kinds of tie-break that the format allows, in the order in which the desk offers them."""
    rules = rules_of(format_of(tournament).event_format(tournament))
    return [kind for kind in WORDS if not rules.objection(tiebreak(kind))]


def choose(tournament: Tournament, codes: list[str], *, replacing: list[str], by: User | None) -> None:
    """Set the tie-breaks and their order. `replacing` is the list that the desk showed."""
    with changing(tournament, by) as change:
        codes = _checked(tournament, codes)
        if codes == tournament.tiebreaks:
            return
        if replacing != tournament.tiebreaks:
            raise Refused(
                _("The tie-breaks were changed at another desk. Nothing was done: look at them first.")
            )
        tournament.tiebreaks = codes
        tournament.save(update_fields=["tiebreaks"])
        summary = summaries.TIEBREAKS_SET(codes=listed(codes)) if codes else summaries.TIEBREAKS_REMOVED()
        change.note("tiebreaks.choose", summary)


def with_added(codes: list[str], code: str) -> list[str]:
    """The list with that tie-break in its usual place: a play-off first, and any other last but for lots."""
    place = 0 if code == PLAY_OFF else codes.index(LOTS) if LOTS in codes else len(codes)
    return [*codes[:place], code, *codes[place:]]


def include(tournament: Tournament, code: str) -> None:
    """Add the tie-break unless it is in the list. The caller holds the lock, and notes the change."""
    if code not in tournament.tiebreaks:
        tournament.tiebreaks = _checked(tournament, with_added(tournament.tiebreaks, code))
        tournament.save(update_fields=["tiebreaks"])


def set_stand_in_rating(tournament: Tournament, typed: str | int | None, *, by: User | None) -> None:
    rating = clean(Tournament, {"stand_in_rating": typed}, ["stand_in_rating"])["stand_in_rating"]
    with changing(tournament, by) as change:
        if rating == tournament.stand_in_rating:
            return
        tournament.stand_in_rating = rating
        tournament.save(update_fields=["stand_in_rating"])
        summary = summaries.STAND_IN_SET(rating=rating) if rating else summaries.STAND_IN_REMOVED()
        change.note("tiebreaks.stand_in", summary)


def without_repeats(codes: list[str]) -> list[str]:
    """The codes in their usual spelling, without useless repeats.

    Direct encounter may come again, since it can split a smaller group.
    """
    kept: list[str] = []
    for each in map(tiebreak, codes):
        if each.code not in (kept[-1:] if each.kind == "DE" else kept):
            kept.append(each.code)
    return kept


def _checked(tournament: Tournament, typed: list[str]) -> list[str]:
    if len(typed) > MAX_TIEBREAKS:
        raise Refused(
            ngettext(
                "An event can have at most %(limit)d tie-break.",
                "An event can have at most %(limit)d tie-breaks.",
                MAX_TIEBREAKS,
            )
            % {"limit": MAX_TIEBREAKS}
        )
    try:
        codes = [
            each.code for each in allowed_tiebreaks(format_of(tournament).event_format(tournament), typed)
        ]
    except UnknownTieBreak as error:
        raise Refused(error.args[0]) from None
    for end, code in enumerate(codes, 1):
        if without_repeats(codes[:end]) != codes[:end]:
            raise Refused(
                _("“%(name)s” would come twice, and decide nothing more.") % {"name": name_of(code)}
            )
    if LOTS in codes[:-1]:
        raise Refused(_("Lots leave nobody level, so they must come last."))
    return codes
