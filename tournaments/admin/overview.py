"""The admin's first page: what waits for the administrator, and where everything is."""

from django.http import HttpRequest, HttpResponse

from tournaments.admin.base import page, site


def overview(request: HttpRequest) -> HttpResponse:
    return page(request, "admin/page.html", "Overview")


site.add_page("", overview, "index")
