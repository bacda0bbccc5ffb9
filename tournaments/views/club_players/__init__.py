"""A club's own pages about its players."""
