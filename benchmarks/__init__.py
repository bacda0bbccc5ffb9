"""Measurements of speed, each beside a peer where there is one."""
