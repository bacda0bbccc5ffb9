"""Rating reports: the club's side and the federation's."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
