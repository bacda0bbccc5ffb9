"""The arbiter gives the order of a play-off among players who are level on points."""

from decimal import Decimal

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from pairing._internal import PLAY_OFF, format_value
from tournaments.models import Tournament
from tournaments.services.places import play_offs
from tournaments.services.refusals import InvalidFields, Refused
from tournaments.services.state import decisions, tournament_cache
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view()
def edit(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """One group at a time: that on the points in `?points=`, or else the highest."""
    cache, posted = tournament_cache.of(tournament), request.POST
    state = cache.state
    everyone = decisions.level_groups(state) if state.is_finished else {}
    groups = {points: level for points, level in everyone.items() if len(level) > 1}
    stored = decisions.play_offs(state)
    known = {format_value(points): points for points in (*everyone, *(each.points for each in stored))}
    asked = known.get(request.GET.get("points", ""))
    points = asked if asked in groups else next(iter(groups), Decimal(-1))
    level, seen = groups.get(points, []), posted.get("seen")
    errors = {}
    try:
        if (removed := known.get(posted.get("remove", ""))) is not None:
            with say_what_changed(request, tournament):
                play_offs.remove(tournament, removed, by=request.user)
            return redirect(request.path)
        if seen is not None:
            typed = {entry.pk: posted.get(str(entry.pk), "") for entry in level}
            with say_what_changed(request, tournament):
                play_offs.set_order(tournament, points, typed, by=request.user, seen=seen)
            return redirect("desk_standings", tournament.slug)
    except InvalidFields as refusal:
        errors = refusal.errors
    except Refused as refusal:
        messages.error(request, str(refusal))
    rows = [row for row in cache.standings().rows if row.is_ranked and row.points == points]
    places = {str(e.pk): str(e.play_off_place or "") for e in level if e.play_off_points == points}
    context = {
        "groups": list(groups),
        "points": points,
        "level": rows if level else [],
        "values": places | posted.dict(),
        "errors": errors,
        "seen": play_offs.digest(level),
        "play_offs": stored,
        "is_finished": state.is_finished,
        "is_listed": PLAY_OFF in tournament.tiebreaks,
    }
    return page(request, tournament, "play_off", tab="standings", **context)
