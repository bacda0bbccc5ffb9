"""Fuzzes the readers of users' files. docs/development.md describes it."""
