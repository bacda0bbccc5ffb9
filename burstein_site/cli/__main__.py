import sys

from burstein_site.cli import main

if __name__ == "__main__":
    sys.exit(main())
