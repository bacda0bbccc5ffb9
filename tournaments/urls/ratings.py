"""Searching the rating lists, and taking ratings from them."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
