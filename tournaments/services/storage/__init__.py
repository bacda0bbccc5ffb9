"""How a tournament's rows are locked, written, put on record and read."""
