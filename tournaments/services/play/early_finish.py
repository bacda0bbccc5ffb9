"""Ending a tournament before its planned last round, and taking that back."""

from django.utils.translation import gettext as _

from tournaments.formats import Feature, require
from tournaments.messages import summaries
from tournaments.models import Tournament, User
from tournaments.models.job import live_jobs
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import rounds_of
from tournaments.services.storage.writer import changing


def finish_early(tournament: Tournament, *, by: User | None, seen: int | None = None) -> None:
    """Make the latest published round the last. `seen` is the round that the arbiter was told it would be.

    The planned number of rounds stays as it was.
    """
    with changing(tournament, by) as change:
        require(tournament, Feature.EARLY_FINISH)
        rounds = rounds_of(tournament, drafts=True)
        about = {"round": len(rounds)}
        if not rounds or rounds[-1].is_draft:
            raise Refused(_("A tournament ends with a published round. Publish or discard any draft first."))
        if seen is not None and seen != len(rounds):
            raise Refused(_("The latest round is now round %(round)d, so nothing was ended.") % about)
        if live_jobs(tournament.jobs.all()):
            raise Refused(_("The next round is being paired. Cancel that first."))
        if len(rounds) != tournament.last_round:
            tournament.final_round = len(rounds)
            tournament.save(update_fields=["final_round"])
            summary = summaries.ENDED_EARLY(**about)
            change.note("tournament.finish", summary, round=len(rounds))


def resume(tournament: Tournament, *, by: User | None) -> None:
    """Play the planned rounds after all. The byes that were booked for them still hold."""
    with changing(tournament, by) as change:
        if tournament.final_round is not None:
            about = {"round": tournament.final_round}
            tournament.final_round = None
            tournament.save(update_fields=["final_round"])
            change.note("tournament.resume", summaries.RESUMED(**about))
