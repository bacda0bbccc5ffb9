"""A congress's public pages and desk, under /c/SLUG/."""

from django.urls import path

from tournaments.views.congress_desk import (
    all_sections,
    announcements,
    fees,
    overview,
    packs,
    prizes,
    results,
    sections,
    settings,
    tables,
)
from tournaments.views.public import congress_pages

urlpatterns = [
    path("c/<slug:slug>/", congress_pages.overview, name="congress"),
    path("c/<slug:slug>/find/", congress_pages.find, name="congress_find"),
    path("c/<slug:slug>/hall/", congress_pages.hall, name="congress_hall"),
    path("c/<slug:slug>/desk/", overview.show, name="congress_desk"),
    path("c/<slug:slug>/desk/prizes/", prizes.show, name="congress_prizes"),
    path("c/<slug:slug>/desk/prizes/<slug:part>.pdf", prizes.as_pdf, name="congress_prize_pdf"),
    path("c/<slug:slug>/desk/changes/", overview.poll, name="congress_overview_changes"),
    path("c/<slug:slug>/desk/start/", all_sections.start, name="congress_start"),
    path("c/<slug:slug>/desk/pair/", all_sections.pair, name="congress_pair"),
    path("c/<slug:slug>/desk/publish/", all_sections.publish, name="congress_publish"),
    path("c/<slug:slug>/desk/packs.pdf", packs.as_pdf, name="congress_packs"),
    path("c/<slug:slug>/desk/results/", results.show, name="congress_results"),
    path("c/<slug:slug>/desk/results/changes/", results.changes, name="congress_result_changes"),
    path("c/<slug:slug>/desk/tables/", tables.edit, name="congress_tables"),
    path("c/<slug:slug>/desk/fees/", fees.overview, name="congress_fees"),
    path("c/<slug:slug>/desk/fees/list.<str:kind>", fees.download, name="congress_fee_list"),
    path("c/<slug:slug>/desk/messages/", announcements.show, name="congress_announcements"),
    path("c/<slug:slug>/desk/sections/", sections.show, name="congress_sections"),
    path("c/<slug:slug>/desk/sections/swap/", sections.swap, name="congress_swap_sections"),
    path("c/<slug:slug>/desk/sections/<slug:key>/edit/", sections.edit, name="congress_edit_section"),
    path("c/<slug:slug>/desk/sections/<slug:key>/take-out/", sections.take_out, name="congress_take_out"),
    path("c/<slug:slug>/desk/settings/", settings.edit, name="congress_settings"),
    path("c/<slug:slug>/desk/save/", settings.save, name="congress_save"),
    path("c/<slug:slug>/desk/delete/", settings.delete, name="congress_delete"),
]
