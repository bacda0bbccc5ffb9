"""Making a tournament from a file."""
