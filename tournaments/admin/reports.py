"""Rating reports, to look up. Only federation staff answer one, at their own desk."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import ChosenRow, ServiceAdmin, badge, link_to, moment
from tournaments.models import RatingReport, Submission

_TONES = {"accepted": "good", "returned": "bad"}


class OfClub(ChosenRow):
    title, parameter_name = _("club"), "club"


class Corrected(admin.SimpleListFilter):
    title, parameter_name = _("changes since submission"), "changed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        return [("yes", _("Corrected")), ("deleted", _("Event deleted"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "deleted":
            return queryset.filter(difference=RatingReport.DELETED)
        return queryset.filter(RatingReport.CORRECTED) if self.value() else queryset


@admin.register(RatingReport)
class RatingReportAdmin(ServiceAdmin):
    list_display = ("name", "club", "ended", "players", "number", "submitted", "standing")
    list_filter = ("state", Corrected, "fide_rated", "last_day", OfClub)
    list_select_related = ("club",)
    search_fields = ("name", "search_text", "club__name")
    ordering = ("-submitted_at", "-pk")
    fields = ("standing", "of_club", "of_event", "ended", "players", "rated", "warnings")
    readonly_fields = ("standing", "of_club", "of_event", "ended", "rated")
    change_form_template = "federation/admin_report.html"
    when_empty = _("No club has submitted a report yet.")
    ended = moment("last_day", _("last day"))
    submitted = moment("submitted_at", _("submitted"))

    @admin.display(description=_("state"), ordering="state")
    def standing(self, report: RatingReport) -> str:
        if not report.is_corrected:
            return badge(report.get_state_display(), _TONES.get(report.state, ""))
        since = _("event deleted") if report.is_deleted else _("corrected")
        return badge(f"{report.get_state_display()}, {since}", "warning")

    @admin.display(description=_("club"))
    def of_club(self, report: RatingReport) -> str:
        return link_to(report.club)

    @admin.display(description=_("tournament"))
    def of_event(self, report: RatingReport) -> str:
        return link_to(report.tournament) if report.tournament else str(_("Deleted for good"))

    @admin.display(description=_("FIDE rated"))
    def rated(self, report: RatingReport) -> str:
        return str(_("Yes") if report.fide_rated else _("No"))

    def about(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {"submissions": row.submissions.defer(*Submission.BULKY).prefetch_related("answers")}
