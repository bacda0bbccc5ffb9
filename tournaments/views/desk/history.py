"""Who did what and when; undoing one action, going back to a restore point, and saving."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header, urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.models import Tournament
from tournaments.services import history, restore_points, saves
from tournaments.services.refusals import Refused
from tournaments.views.desk.steps import page
from tournaments.views.lookup import MemberRequest, desk_view
from trf_io.names import fold

PAGE_SIZE = 50
LOSSES_LISTED = 15


@desk_view()
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    everything = list(history.entries_of(tournament).defer("data"))
    query, only_points = request.GET.get("q", "").strip()[:100], request.GET.get("show") == "points"
    words = fold(query).split()
    shown = [
        entry
        for entry in everything
        if (entry.is_restore_point or not only_points)
        and (not words or all(word in fold(f"{entry.summary} {entry.user_name}") for word in words))
    ]
    listed = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    with_changes = tournament.history.filter(pk__in=[entry.pk for entry in listed], changes__isnull=False)
    undoable = set(with_changes.values_list("pk", flat=True))
    standing = set(history.standing(everything))
    return page(
        request,
        tournament,
        "history",
        tab="history",
        listed=listed,
        rows=[(entry, entry in standing, entry.pk in undoable) for entry in listed],
        query=query,
        only_points=only_points,
        filters=urlencode({"q": query, "show": "points" if only_points else ""}),
        points_kept=restore_points.KEPT,
    )


@desk_view()
@require_POST
def undo(request: MemberRequest, tournament: Tournament, revision: int) -> HttpResponse:
    try:
        messages.success(request, f"{history.undo(tournament, revision, by=request.user)}.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    following = request.POST.get("next", "")
    is_at_this_desk = (
        following.startswith(reverse("desk", args=[tournament.slug])) and following.isprintable()
    )
    return redirect(following) if is_at_this_desk else redirect("desk_history", tournament.slug)


@desk_view()
def restore(request: MemberRequest, tournament: Tournament, revision: int) -> HttpResponse:
    if request.method == "POST":
        seen = request.POST.get("seen", "")
        try:
            shown = int(seen) if seen.isdecimal() and len(seen) < 20 else 0
            done = history.restore(tournament, revision, by=request.user, seen=shown)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, _("%(done)s. You can undo this below.") % {"done": done})
        return redirect("desk_history", tournament.slug)
    lost = history.lost_by_restoring(tournament, revision)
    return page(
        request,
        tournament,
        "restore",
        tab="history",
        point=history.entries_of(tournament).get(revision=revision),
        lost=lost[:LOSSES_LISTED],
        count=len(lost),
        more=max(0, len(lost) - LOSSES_LISTED),
    )


@desk_view()
def save(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    response = HttpResponse(saves.save(tournament), content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, saves.filename(tournament)) or ""
    return response
