"""The admin's front: its door, its name and its index. It is apart from `admin/`, whose modules register on it."""

from django.contrib import admin


class Site(admin.AdminSite):
    pass
