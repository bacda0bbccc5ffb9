"""The prize list with the working for each amount, and overruling an award."""

from decimal import Decimal

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.forms.base import posted_number
from tournaments.forms.prize_fund import AwardChoiceForm, OverruleForm
from tournaments.models import Role, Tournament
from tournaments.services import alphabet
from tournaments.services.prizes import categories, fund, overrules
from tournaments.services.prizes.prize_list import Line
from tournaments.services.refusals import Refused
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page
from tournaments.views.present_prizes import present_prizes


@desk_view(Role.RESULTS)
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    prizes, choice_form = present_prizes(tournament), None
    if prizes.fund and request.role >= Role.ARBITER:
        entries = alphabet.by_name(row.entry for row in prizes.table.rows if row.is_ranked)
        choice_form = AwardChoiceForm(entries, [(each.category.key, each.name) for each in prizes.winners])
    return page(
        request,
        tournament,
        "prizes",
        tab="standings",
        prizes=prizes,
        table=prizes.table,
        tied=[entry.display_name for entry in prizes.tied_for_trophies] if prizes.table.is_final else [],
        choice_form=choice_form,
    )


@desk_view()
def overrule(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """What the player in `?entry=` gets in `?category=`."""
    key, entry_id = (posted_number(request.GET, name) for name in ("category", "entry"))
    category, prizes = fund.category_at(tournament, key), present_prizes(tournament)
    row = next((row for row in prizes.table.rows if row.entry.pk == entry_id and row.is_ranked), None)
    entry = tournament.entries.filter(pk=entry_id).first()
    if row is None or entry is None:
        raise Refused(_("Only a player who is ranked can win a prize."))
    own = (
        line for each in prizes.winners if each.category.key == key for line in each.lines if line.row is row
    )
    line = next(own, Line(row))
    shown: dict[str, object] = {"amount": line.prize.amount or None, "trophy": line.prize.trophy}
    if stored := line.overrule:
        shown |= {"seen": stored.pk, "is_left_out": stored.is_left_out, "reason": stored.reason}
    is_posted = request.method == "POST"
    form = OverruleForm(request.POST if is_posted else None, currency=tournament.currency, initial=shown)
    if is_posted:
        seen = posted_number(request.POST, "seen")
        try:
            if "lift" in request.POST:
                with say_what_changed(request, tournament):
                    overrules.lift(entry, key, seen=seen, by=request.user)
                return redirect("desk_prizes", tournament.slug)
            if form.is_valid():
                typed = form.cleaned_data | {
                    "seen": seen,
                    "amount": form.cleaned_data["amount"] or Decimal(0),
                }
                with say_what_changed(request, tournament):
                    overrules.overrule(entry, key, by=request.user, **typed)
                return redirect("desk_prizes", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return page(
        request,
        tournament,
        "prize_overrule",
        tab="standings",
        form=form,
        entry=row.entry,
        line=line,
        prizes=prizes,
        category_name=categories.name_of(category, tournament),
    )
