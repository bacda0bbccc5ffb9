"""The admin site: its access check and its URLs. It is outside `admin/`, whose modules import it to register."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournaments.views import request_limits

View = Callable[..., Any]


class Section(NamedTuple):
    route: str
    label: Any
    purpose: Any


SECTIONS = (
    Section(
        "tournaments_user_changelist",
        _("People"),
        _("Appoint federation staff, help someone who has lost their password, or deactivate an account."),
    ),
    Section(
        "tournaments_application_changelist",
        _("Sign-ups"),
        _("Approve or refuse those who ask to start a club."),
    ),
    Section(
        "tournaments_club_changelist", _("Clubs"), _("See which clubs are affiliated, and who runs each.")
    ),
    Section(
        "tournaments_tournament_changelist",
        _("Tournaments"),
        _("Find any event, hide it, delete it or bring it back. Import and export TRF files."),
    ),
    Section(
        "tournaments_ratingreport_changelist",
        _("Reports"),
        _("See the rating reports that clubs have submitted."),
    ),
    Section(
        "tournaments_ratinglist_changelist",
        _("Rating lists"),
        _("Load FIDE's list or a national one, so that arbiters can look players up."),
    ),
    Section("backups", _("Backups"), _("Make, download and restore copies of the whole site.")),
    Section(
        "tournaments_pairingjob_changelist",
        _("Pairing jobs"),
        _("See the searches that arbiters have asked for, and how each ended."),
    ),
    Section(
        "tournaments_sitejob_changelist",
        _("Site jobs"),
        _("Follow the progress of backups, restores and rating lists."),
    ),
    Section("settings", _("Settings"), _("Choose who may sign up, and how often a backup is made.")),
)


class Site(admin.AdminSite):
    """The admin site. Administrators may do everything here and others nothing: there are no finer permissions."""

    site_title = site_header = _("Burstein administration")
    enable_nav_sidebar = False
    empty_value_display = "–"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self._pages: list[URLPattern] = []
        self.disable_action("delete_selected")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Restrict a view to administrators. Anonymous visitors go to the site's log-in page, not the admin's."""

        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **keys: Any) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise PermissionDenied
            return view(request, *args, **keys)

        return guarded

    def route(self, address: str, view: View, name: str, upload_limit: int | None = None) -> URLPattern:
        guarded: Callable[..., HttpResponse] = self.admin_view(view)
        if upload_limit:
            guarded = request_limits.upload_limit(upload_limit, for_administrator=True)(guarded)
        return path(address, guarded, name=name)

    def add_page(
        self, address: str, view: View, name: str, upload_limit: int | None = None, *, public: bool = False
    ) -> None:
        """Add a page that belongs to no model. A `public` page must do its own access check."""
        self._pages.append(
            path(address, never_cache(view), name=name)
            if public
            else self.route(address, view, name, upload_limit)
        )

    def get_urls(self) -> list[Any]:
        """The admin's URLs, without Django's own log-in, password and app index pages."""
        models = filter(self.is_registered, apps.get_app_config("tournaments").get_models())
        return [
            *self._pages,
            self.route("jsi18n/", self._javascript_catalog, "jsi18n"),
            *(
                path(f"{_plural(str(model._meta.model_name))}/", include(self.get_model_admin(model).urls))
                for model in models
            ),
        ]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"sections": SECTIONS}

    def _javascript_catalog(self, request: HttpRequest) -> HttpResponse:
        return self.i18n_javascript(request)


def _plural(name: str) -> str:
    return f"{name}es" if name.endswith("ss") else f"{name}s"
