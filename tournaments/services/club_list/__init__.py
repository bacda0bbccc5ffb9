"""A club's own list of players."""
