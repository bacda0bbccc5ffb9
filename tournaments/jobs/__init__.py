"""Work in the background. Nothing is imported here, so that `search` can start without Django."""
