"""The congress's Players tab: everyone with their section."""

from django.http import HttpResponse
from django.urls import reverse

from tournaments.models import Congress, Registration, Tournament
from tournaments.services.congress import entrants
from tournaments.services.name_search import Search, spellings_of
from tournaments.services.participants.section_rules import Entrant
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page

_ANSWERED_AT = {Registration.State.PENDING: "desk_requests", Registration.State.WAITING: "desk_registration"}


@congress_desk_view()
def table(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    typed, show = request.GET.get("q", "")[:200], request.GET.get("show", "")
    rows, waiting, search = entrants.entered(sections), entrants.waiting(sections), Search(typed)
    breaches = entrants.breaches(sections, [*(row.entry for row in rows if not row.has_left), *waiting])

    def is_shown(player: Entrant) -> bool:
        is_chosen = player in breaches if show == "flagged" else show in ("", player.tournament.slug)
        texts = (
            player.name,
            player.latin_name,
            player.club_name,
            str(player.fide_id or ""),
            player.national_id,
        )
        return is_chosen and (not search or search.finds_in(spellings_of(*texts)))

    return page(
        request,
        congress,
        sections,
        "players",
        tab="players",
        typed=typed,
        show=show,
        has_anyone=bool(rows or waiting),
        rows=[row for row in rows if is_shown(row.entry)],
        waiting=list(filter(is_shown, waiting)),
        answer_urls={
            each.pk: {state: reverse(route, args=[each.slug]) for state, route in _ANSWERED_AT.items()}
            for each in sections
        },
        breaches=breaches,
        outside=sum(breach.is_outside for breach in breaches.values()),
        has_doubles=any(breach.also_in for breach in breaches.values()),
        counts=[(each, sum(row.section is each and not row.has_left for row in rows)) for each in sections],
    )
