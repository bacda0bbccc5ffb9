"""Renders a page of a congress's desk in the common layout."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Congress, Role, Tournament
from tournaments.views.access_checks import MemberRequest


def page(
    request: MemberRequest, congress: Congress, sections: list[Tournament], template: str, /, **context: Any
) -> HttpResponse:
    layout = {
        "congress": congress,
        "sections": sections,
        "shared": sections[0],  # for the settings that all have
        "is_arbiter": request.role >= Role.ARBITER,
        "is_owner": request.role >= Role.OWNER,
    }
    return render(request, f"congress_desk/{template}.html", layout | context)
