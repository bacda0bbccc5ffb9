"""What the checklist can say of a FIDE-rated event while there is still time to act. Other events are left in peace."""

from typing import NamedTuple

from django.db.models import Max
from django.db.models.functions import Coalesce

from tournaments.exports import trf
from tournaments.models import Tournament
from tournaments.services.state.schedule import rounds_expected
from trf_io import Finding, Severity
from trf_io._internal import header_findings

_NEEDED_FOR_AN_ID = ("no-federation", "no-sex", "no-birth-date")


class EarlyChecks(NamedTuple):
    time_control: tuple[Finding, ...] = ()  # it is not understood, or FIDE does not rate it
    other_settings: tuple[Finding, ...] = ()
    lacking_details: int = 0  # players who have no FIDE ID, and lack what the federation needs to issue one
    wrong_details: int = 0  # players with another error in their details
    lacking_ids: int = 0


def of_settings(tournament: Tournament) -> EarlyChecks:
    """The findings about the settings, as they will be when every round has been played."""
    if not tournament.fide_rated:
        return EarlyChecks()
    entries = tournament.entries.exclude(withdrawn_from=1)
    highest = entries.aggregate(highest=Max(Coalesce("fide_rating", "rating")))["highest"] or 0
    header = trf.header(tournament)
    rounds = rounds_expected(tournament)
    found = list(header_findings(header, rounds=rounds, rated=True, highest_rating=highest))
    own = tuple(finding for finding in found if finding.field == "time_control" and header.time_control)
    return EarlyChecks(own, tuple(finding for finding in found if finding not in own))


def before_round(tournament: Tournament, number: int) -> EarlyChecks:
    """The checks of settings and players before the first and the last round, when the desk can ask the players."""
    return _of_everything(tournament, number) if number in (1, tournament.last_round) else EarlyChecks()


def during_scheduled_round(tournament: Tournament, number: int) -> EarlyChecks:
    """The same checks where no round is prepared. They take in the last two, since a player may rest in the last."""
    is_due = number == 1 or number >= tournament.last_round - 1
    return _of_everything(tournament, number) if is_due else EarlyChecks()


def _of_everything(tournament: Tournament, number: int) -> EarlyChecks:
    if not tournament.fide_rated:
        return EarlyChecks()
    review = trf.review(tournament)
    found = [
        (finding.player, finding.code, finding.severity is Severity.ERROR)
        for finding in review.findings
        if finding.player and not finding.round
        if finding.severity is Severity.ERROR or review.entries[finding.player].is_entered_for(number)
    ]
    no_id = {tpn for tpn, code, _ in found if code == "no-fide-id"}
    lacking = {tpn for tpn, code, _ in found if code in _NEEDED_FOR_AN_ID} & no_id
    wrong = {
        tpn for tpn, code, is_error in found if is_error and code not in ("no-fide-id", *_NEEDED_FOR_AN_ID)
    }
    return of_settings(tournament)._replace(
        lacking_details=len(lacking), wrong_details=len(wrong), lacking_ids=len(no_id)
    )
