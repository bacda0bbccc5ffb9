"""A running site, with a way round the browser for setting a scene."""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

from burstein_site.cli.startup import load_site
from tests.site.programs import BURSTEIN, Server, environment, migrated


@contextmanager
def running_site(folder, port=0, **settings):
    """`site.backstage(function, *arguments)` calls it in a process that has the site's settings and database."""
    settings["BURSTEIN_DATA"] = migrated(folder)
    with (
        Server((*BURSTEIN, "serve", "--port", port), **settings) as site,
        ProcessPoolExecutor(1, get_context("spawn"), _load_site, [environment(**settings)]) as process,
    ):
        site.folder = folder
        site.backstage = lambda function, *arguments: process.submit(function, *arguments).result()
        yield site
        assert "Traceback" not in site.output, site.output


def _load_site(variables):
    os.environ.clear()
    os.environ.update(variables)
    load_site()
