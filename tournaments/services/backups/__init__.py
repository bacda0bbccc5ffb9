"""The whole site as one file, and back. docs/backups.md describes it."""
