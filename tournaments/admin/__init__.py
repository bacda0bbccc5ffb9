"""The administrator's pages. They change nothing except through the services."""

from importlib import import_module
from pkgutil import iter_modules

# Each module registers its own pages.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
