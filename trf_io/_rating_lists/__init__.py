"""Reads rating lists of any length as a stream: FIDE's text and XML, and national lists as CSV."""
