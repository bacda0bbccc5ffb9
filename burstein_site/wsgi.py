"""The WSGI application: `burstein_site.wsgi:application`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "burstein_site.settings")
django.setup(set_prefix=False)

from burstein_site.application import Application  # noqa: E402 (it needs the models)

application = Application()
