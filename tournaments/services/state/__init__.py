"""A tournament as it stands, for pages, exports and the other services. Nothing here writes."""
