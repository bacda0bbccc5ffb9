"""The pages from which a club runs a tournament."""
