"""The release number, stored with every round that the engine pairs."""

__version__ = "0.1.0"
