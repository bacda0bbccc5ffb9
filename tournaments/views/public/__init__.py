"""The pages that need no log-in. They never read a draft."""
