"""Why a round came out as it did: the search log, and "Why not...?" for any two players."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import LimitReached, Limits, why_not
from pairing._internal import SearchLog, message_of_answer
from tournaments.formats import Feature
from tournaments.forms.pairing import WhyNotForm
from tournaments.jobs.search_process import event_of
from tournaments.messages import in_words
from tournaments.models import Round, Tournament
from tournaments.services.play.seating import Seating
from tournaments.services.state import postponed, tournament_cache
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.desk.page_frame import page
from tournaments.views.log_sections import log_sections

# The answer is worked out inside the request, so it must not hold a web thread for long.
WHY_NOT_LIMITS = Limits(seconds=5, nodes=5_000_000)


@desk_view(feature=Feature.SEARCH)
def log(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.rounds, number=number, log__isnull=False)
    return page(request, tournament, "log", round=round, sections=log_sections(round.log))


@desk_view(feature=Feature.SEARCH)
@cpu_throttled
def ask_why_not(request: MemberRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.rounds.defer("log"), number=number)
    if not round.engine_input:
        raise Http404
    names = _names(round)
    form = WhyNotForm(request.GET, names)
    if not form.is_valid():
        return render(request, "desk/why_not.html", {"answer": _("Choose two different players.")})
    event = event_of(round.engine_input, tournament.system, {str(tpn): name for tpn, name in names.items()})
    event = postponed.with_postponed_games(
        event, tournament, number, {pk: int(tpn) for tpn, pk in round.entry_ids.items()}
    )
    by_hand = _hand_edit_note(round, **form.cleaned_data) if round.hand_edits else ""
    try:
        answer = in_words(message_of_answer(why_not(event, **form.cleaned_data, limits=WHY_NOT_LIMITS)))
    except LimitReached:
        seconds = int(WHY_NOT_LIMITS.seconds)
        text = ngettext(
            "The engine could not answer within %(seconds)d second.",
            "The engine could not answer within %(seconds)d seconds.",
            seconds,
        )
        return render(request, "desk/why_not.html", {"answer": text % {"seconds": seconds}})
    return render(request, "desk/why_not.html", {"answer": answer, "is_answered": True, "by_hand": by_hand})


def _hand_edit_note(round: Round, first: int, second: int) -> str:
    """A sentence on whether these two meet after the edits by hand, which the engine cannot explain."""
    pair = {round.entry_ids[str(first)], round.entry_ids[str(second)]}
    boards = Seating.of(round.tournament, round.number).boards
    board = next((number for number, players in boards.items() if set(players) == pair), None)
    engine_boards = SearchLog.from_json(round.log).boards if round.log else ()
    was_paired = any({first, second} == {each.white, each.black} for each in engine_boards)
    if board and was_paired:
        return _("They do meet, on board %(board)d.") % {"board": board}
    if board:
        return _("They do meet, on board %(board)d, because they were paired by hand.") % {"board": board}
    if was_paired:
        return _("They do not meet because the arbiter separated them by hand.")
    return _("They do not meet. The round was changed by hand, and the engine can explain only its own.")


def why_not_form(round: Round) -> WhyNotForm:
    return WhyNotForm(None, _names(round))


def _names(round: Round) -> dict[int, str]:
    """The players' names by their TPNs in the engine's input, which a late entry may since have moved."""
    entries = tournament_cache.of(round.tournament).entries
    return {int(tpn): entries[pk].display_name for tpn, pk in round.entry_ids.items() if pk in entries}
