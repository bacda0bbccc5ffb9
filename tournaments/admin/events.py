"""Every club's tournaments. Their players, rounds and results can be changed only at the desk."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.admin.base import (
    Operation,
    RelatedRowFilter,
    ServiceAdmin,
    admin_url,
    badge,
    column,
    field_filter,
    link_to,
    named_filter,
)
from tournaments.exports import trf
from tournaments.exports.report_zip import ReportLabel, write_zip
from tournaments.formats import FORMATS, format_of
from tournaments.forms.administration import ClubChoiceForm
from tournaments.models import Round, Tournament, User
from tournaments.models.tournament import SYSTEMS
from tournaments.services.people import access
from tournaments.services.refusals import Refused
from tournaments.services.tournament import deletion, settings
from tournaments.views.attachments import attachment
from tournaments.views.importing import import_into
from tournaments.views.tournament_lists import with_progress
from trf_io import write_trf

MAX_EXPORTED = 200  # each file is written during the request

Visibility = Tournament.Visibility


class ClubFilter(RelatedRowFilter):
    title, parameter_name = _("Club"), "club"


def _set_visibility(visibility: str, event: Tournament, *, by: User) -> None:
    settings.update(event, {"visibility": visibility}, by=by)


def _visibility_operation(visibility: str, label: Any, done: Any, *confirmation: Any) -> Operation:
    def applies(event: Tournament) -> bool:
        return not event.deleted_at and event.visibility != visibility

    return Operation(
        f"make_{visibility}", label, partial(_set_visibility, visibility), done, applies, *confirmation
    )


def _paired_by(system: str, events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """A format that has no system keeps the default, which must not match."""
    formats = [name for name, format in FORMATS.items() if "system" not in format.unused_settings]
    return events.filter(system=system, format__in=formats)


@admin.register(Tournament)
class Tournaments(ServiceAdmin):
    list_title = _("Tournaments")
    list_display = ["called", "run_by", "first_day", "size", "progress", "shown"]
    fields = [
        "run_by",
        "part_of",
        "shown",
        "held_in",
        "first_day",
        "last_day",
        "size",
        "progress",
        "played_as",
        "rated",
        "created",
    ]
    search_fields = ["name", "slug", "place", "club__name"]
    search_help_text = _("Search by name, place or club.")
    ordering = ["-pk"]
    list_filter = [
        ClubFilter,
        named_filter(
            "state",
            _("State"),
            present=(_("Not deleted"), lambda rows: rows.filter(deleted_at=None)),
            deleted=(_("Deleted"), lambda rows: rows.exclude(deleted_at=None)),
        ),
        field_filter("visibility", _("Visibility")),
        field_filter("fide_rated", _("FIDE rated"), admin.BooleanFieldListFilter),
        field_filter("format", pgettext_lazy("of a tournament", "Format")),
        named_filter(
            "system__exact",
            _("Pairing system"),
            **{system: (label, partial(_paired_by, system)) for system, label in SYSTEMS},
        ),
    ]
    tools = (
        ("tournaments_tournament_import", _("Import a TRF")),
        ("tournaments_congress_changelist", _("Congresses")),
    )
    actions = ["export_zip"]
    change_form_template = "admin/tournament.html"
    operations = (
        _visibility_operation(
            Visibility.PUBLIC,
            _("Make public"),
            _("Now public: %(names)s."),
            _("Make public?"),
            _("Anyone can then find it on the site, with its players' names and results."),
        ),
        _visibility_operation(
            Visibility.UNLISTED,
            _("Make unlisted"),
            _("Now unlisted: %(names)s."),
            _("Make unlisted?"),
            _("It is not listed on the site, but anyone who has its address can follow it."),
        ),
        _visibility_operation(Visibility.PRIVATE, _("Make private"), _("Now private: %(names)s.")),
        Operation(
            "delete",
            _("Delete"),
            deletion.delete,
            _("Deleted: %(names)s."),
            lambda event: not event.deleted_at,
            _("Delete?"),
            _(
                "Its public pages and its desk close at once, even in the middle of a round. "
                "You or the club can bring it back, whole, for 30 days."
            ),
        ),
        Operation(
            "recover",
            _("Bring back"),
            deletion.recover,
            _("Brought back: %(names)s."),
            lambda event: bool(event.deleted_at),
        ),
    )

    called = column("name", pgettext_lazy("of an event or a club", "Name"))
    held_in = column("place", _("Place"))
    rated = column("fide_rated", _("FIDE rated"))
    first_day = column("start_date", _("First day"))
    last_day = column("end_date", _("Last day"))
    created = column("created_at", _("Created"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return with_progress(Tournament.with_deleted.filter(is_loading=False).select_related("club"))

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("import/", self.import_trf, "import"),
            self.route("<int:object_id>/trf/", self.export_trf, "trf"),
        ]

    def row_context(self, request: HttpRequest, row: Tournament) -> dict[str, Any]:
        return {
            "may_view": access.may_view(request.user, row),
            "has_desk": access.role_of(request.user, row) is not None,
            "kept_until": row.deleted_at and row.deleted_at + deletion.KEPT_FOR,
        }

    @admin.display(description=_("Club"), ordering="club__name")
    def run_by(self, event: Tournament) -> str:
        return link_to(event.club)

    @admin.display(description=_("Congress"))
    def part_of(self, event: Tournament) -> str:
        return link_to(event.congress) if event.congress else self.get_empty_value_display()

    @admin.display(description=_("Players"))
    def size(self, event: Any) -> int:
        return int(event.players)

    @admin.display(description=pgettext_lazy("of a tournament", "Format"))
    def played_as(self, event: Tournament) -> str:
        return format_of(event).description(event)

    @admin.display(description=_("Progress"))
    def progress(self, event: Any) -> Any:
        if event.is_finished:
            return _("Finished")
        if not event.rounds_published:
            return _("Not started")
        return _("Round %(round)d of %(rounds)d") % {
            "round": event.current_round,
            "rounds": event.last_round,
        }

    @admin.display(description=_("Visibility"), ordering="visibility")
    def shown(self, event: Tournament) -> str:
        if event.deleted_at:
            return badge(_("Deleted"), "bad")
        return badge(event.get_visibility_display(), "good" if event.visibility == Visibility.PUBLIC else "")

    def import_trf(self, request: HttpRequest) -> HttpResponse:
        """Import a TRF with the desk's own upload and preview pages. The chosen club stays in the URL."""
        form = ClubChoiceForm(request.GET or None)
        if form.is_valid():
            return import_into(request, form.cleaned_data["club"], afterwards=admin_url)  # type: ignore[arg-type]
        back = reverse("admin:tournaments_tournament_changelist")
        return self.page(request, "admin/import.html", _("Import a TRF"), form=form, back=back)

    def export_trf(self, request: HttpRequest, object_id: int) -> HttpResponse:
        event = self.row(request, object_id)
        try:
            _check_exportable(event)
            file = trf.export(event, request.GET.get("version", "trf26"))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(admin_url(event))
        return attachment(file.filename, file.content, "text/plain; charset=utf-8")

    @admin.action(description=_("Download as a ZIP of TRF files"))
    def export_zip(self, request: HttpRequest, selected: QuerySet[Tournament]) -> HttpResponse | None:
        events = self.selected_rows(request, selected, MAX_EXPORTED)
        try:
            for event in events:
                _check_exportable(event)
            content = write_zip(map(_label_and_trf, events))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return None
        name = f"tournaments-{timezone.localdate()}.zip"
        return attachment(name, content, "application/zip") if events else None


def _check_exportable(event: Tournament) -> None:
    if event.deleted_at:
        raise Refused(
            _("The tournament “%(name)s” is deleted. Bring it back to export it.") % {"name": event.name}
        )


def _label_and_trf(event: Tournament) -> tuple[ReportLabel, bytes]:
    review = trf.review(event)
    day = event.end_date or event.start_date or timezone.localdate(event.created_at)
    about = {"round": review.rounds}
    state = (
        pgettext_lazy("a rating report of a finished tournament", "Final")
        if review.is_final
        else _("Interim, after round %(round)d") % about
    )
    if event.rounds.filter(number=review.rounds, state=Round.State.PUBLISHED).exists():
        state = _("Interim, with round %(round)d in play") % about
    figures = (len(review.entries), event.fide_rated, len(review.findings))
    stage = "final" if review.is_final else f"interim-round-{review.rounds}"
    label = ReportLabel(
        event.name,
        event.club.name,
        day,
        *figures,
        str(state),
        club_slug=event.club.slug,
        stage=stage,
        lacking_ids=review.lacking_ids,
    )
    return label, write_trf(review.report, "trf26").encode()
