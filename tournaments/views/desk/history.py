"""The History tab: the list of actions, undoing one, going back to a restore point, and downloading a save."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.forms.base import posted_number
from tournaments.models import Tournament
from tournaments.services import history, saves
from tournaments.services.history import paging
from tournaments.services.refusals import Refused
from tournaments.services.storage import restore_points
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.attachments import attachment
from tournaments.views.desk.page_frame import page

PAGE_SIZE = 50
MOST_PAGES = 1_000_000
LOSSES_LISTED = 15


@desk_view()
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    query, only_points = request.GET.get("q", "").strip()[:100], request.GET.get("show") == "points"
    entries = history.entries_of(tournament).defer("data").annotate(can_be_undone=Q(changes__isnull=False))
    # An older page may link to a page by its number.
    number = min(max(1, posted_number(request.GET, "page")), MOST_PAGES)
    found = paging.page(
        entries.filter(is_restore_point=True) if only_points else entries,
        query,
        PAGE_SIZE,
        before=posted_number(request.GET, "before"),
        after=posted_number(request.GET, "after"),
        skip=PAGE_SIZE * (number - 1),
    )
    undone = history.undone_among(tournament, [entry.revision for entry in found.entries])
    return page(
        request,
        tournament,
        "history",
        tab="history",
        listed=found,
        rows=[(entry, entry.revision not in undone) for entry in found.entries],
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
    next_url = request.POST.get("next", "")
    is_at_this_desk = next_url.startswith(reverse("desk", args=[tournament.slug])) and next_url.isprintable()
    return redirect(next_url) if is_at_this_desk else redirect("desk_history", tournament.slug)


@desk_view()
def restore(request: MemberRequest, tournament: Tournament, revision: int) -> HttpResponse:
    if request.method == "POST":
        try:
            shown = posted_number(request.POST, "seen")
            done = history.restore(tournament, revision, by=request.user, seen=shown)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)
        messages.success(request, _("%(done)s. You can undo this below.") % {"done": done})
        return redirect("desk_history", tournament.slug)
    lost = history.lost_by_restoring(tournament, revision)
    entries = history.entries_of(tournament)
    return page(
        request,
        tournament,
        "restore",
        tab="history",
        point=entries.get(revision=revision),
        lost=entries.filter(revision__in=lost[:LOSSES_LISTED]),
        count=len(lost),
        more=max(0, len(lost) - LOSSES_LISTED),
    )


@desk_view()
def save(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    return attachment(saves.filename(tournament), saves.save(tournament), "application/octet-stream")
