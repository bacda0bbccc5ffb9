"""Gathering a club's tournaments into a congress: first they are ticked, then the page shows what is overwritten."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.congress import CongressNameForm, GatheredSectionForm, refuse_rows
from tournaments.models import Club, Congress, Tournament
from tournaments.services.congress import gathering
from tournaments.services.refusals import Refused, RowsRefused
from tournaments.services.sections import congresses_of, sections_of
from tournaments.services.tournament import menu_labels, section_place
from tournaments.views.access_checks import MemberRequest, club_for


@login_required
def gather(request: MemberRequest, slug: str) -> HttpResponse:
    """`?t=` are the tournaments, `?source=` the one whose settings hold, and `?into=` a congress that exists."""
    club, into = club_for(request.user, slug), request.GET.get("into")
    congress = get_object_or_404(congresses_of(club), slug=into) if into else None
    sections = sections_of(congress) if congress else []
    ticked, error = set(request.GET.getlist("t")), ""
    try:
        section_place.check_count(len(sections) + len(ticked))
    except Refused as refusal:
        error = str(refusal)
    chosen = [] if error else list(gathering.candidates(club).filter(slug__in=ticked).order_by("pk"))
    if chosen:
        chosen.sort(key=lambda tournament: tournament.slug != request.GET.get("source"))
        return _confirm(request, club, congress, chosen, (sections or chosen)[0])
    if not error and (ticked or "chosen" in request.GET):
        error = _("Tick at least one tournament.")
    offered = menu_labels.with_labels(gathering.candidates(club), "DATE_FORMAT")
    context = {"club": club, "congress": congress, "offered": offered, "ticked": ticked, "error": error}
    return render(request, "account/gather_choice.html", context)


def _confirm(
    request: MemberRequest,
    club: Club,
    congress: Congress | None,
    chosen: list[Tournament],
    source: Tournament,
) -> HttpResponse:
    effects, posted = gathering.effects(chosen, source), request.POST or None
    name, section_names = gathering.suggested_names(chosen, congress)
    form = CongressNameForm(posted, initial={"name": name})
    rows = [GatheredSectionForm(posted, *each) for each in zip(effects, section_names, strict=True)]
    if all([form.is_valid(), *(row.is_valid() for row in rows)]):
        names = {row.effect.tournament: row.cleaned_data["section_name"] for row in rows}
        seen = request.POST.get("seen", "")
        try:
            if congress:
                gathering.into(congress, names, seen=seen, by=request.user)
            else:
                congress = gathering.into_new(
                    club, form.cleaned_data["name"], names, seen=seen, by=request.user
                )
        except RowsRefused as refusal:
            refuse_rows(rows, refusal.rows)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(
                request, _("The tournaments are now sections of %(name)s.") % {"name": congress.name}
            )
            return redirect("congress_sections", congress.slug)
    context = {"club": club, "congress": congress, "form": form, "rows": rows, "source": source}
    return render(request, "account/gather.html", context | {"seen": gathering.fingerprint(effects)})
