#!/usr/bin/env python
"""Django's management commands, in a checkout. An installed copy has `burstein manage`."""

import sys

from burstein_site.cli import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
