"""Rating reports: the club's side and the federation's."""

from django.urls import path

from tournaments.views.federation import club, inbox, reports

urlpatterns = [
    path("federation/", inbox.inbox, name="federation"),
    path("federation/zip/", inbox.download, name="federation_zip"),
    path("federation/reports/<int:report_id>/", reports.report, name="federation_report"),
    path("federation/reports/<int:report_id>/<int:number>/", reports.submission_file, name="federation_file"),
    path("federation/events/<slug:slug>/", reports.event, name="federation_event"),
    path("federation/events/<slug:slug>/trf/", reports.event_file, name="federation_event_file"),
    path("clubs/<slug:slug>/reports/", club.reports, name="club_reports"),
    path("clubs/<slug:slug>/reports/<int:report_id>/", club.report, name="club_report"),
    path(
        "clubs/<slug:slug>/reports/<int:report_id>/<int:number>/",
        club.submission_file,
        name="club_report_file",
    ),
]
