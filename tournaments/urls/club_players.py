"""A club's list of players."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
