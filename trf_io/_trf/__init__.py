"""FIDE's Tournament Report File. Columns in messages and comments count from 1, as the format does."""
