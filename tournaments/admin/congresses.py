"""Every club's congresses, each once with its sections."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.admin.base import Operation, ServiceAdmin, admin_url, badge, column, join_html, link, link_to
from tournaments.models import Congress, Tournament, User
from tournaments.services.tournament import deletion


def _is_deleted(congress: Any) -> bool:
    return all(section.deleted_at for section in congress.all_sections)


def _recover(congress: Any, *, by: User) -> None:
    """Bring back the sections that were deleted last."""
    if last := deletion.deleted_of(congress.club).filter(congress=congress).first():
        deletion.recover_together(last, by=by)


@admin.register(Congress)
class Congresses(ServiceAdmin):
    list_title = _("Congresses")
    when_empty = _("No club has made a congress yet.")
    list_display = ("called", "run_by", "its_sections", "shown", "created")
    fields = list_display
    search_fields = ["name", "slug", "club__name"]
    search_help_text = _("Search by name or club.")
    ordering = ["-pk"]
    operations = (
        Operation(
            "delete",
            _("Delete"),
            deletion.delete_congress,
            _("Deleted: %(names)s."),
            lambda congress: not _is_deleted(congress),
            _("Delete?"),
            _(
                "Its public pages and its desk close at once, even in the middle of a round. "
                "You or the club can bring it back, whole, for 30 days."
            ),
        ),
        Operation("recover", _("Bring back"), _recover, _("Brought back: %(names)s."), _is_deleted),
    )

    called = column("name", pgettext_lazy("of an event or a club", "Name"))
    created = column("created_at", _("Created"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Congress]:
        sections = Tournament.with_deleted.filter(is_loading=False).order_by("section_position", "pk")
        return Congress.objects.select_related("club").prefetch_related(
            Prefetch("sections", sections, to_attr="all_sections")
        )

    @admin.display(description=_("Club"), ordering="club__name")
    def run_by(self, congress: Congress) -> str:
        return link_to(congress.club)

    @admin.display(description=_("Sections"))
    def its_sections(self, congress: Any) -> str:
        return join_html([link(admin_url(each), each.section_name) for each in _shown_sections(congress)])

    @admin.display(description=_("Visibility"))
    def shown(self, congress: Any) -> str:
        if _is_deleted(congress):
            return badge(_("Deleted"), "bad")
        first = _shown_sections(congress)[0]
        is_public = first.visibility == Tournament.Visibility.PUBLIC
        return badge(first.get_visibility_display(), "good" if is_public else "")


def _shown_sections(congress: Any) -> list[Tournament]:
    return [each for each in congress.all_sections if not each.deleted_at] or list(congress.all_sections)
