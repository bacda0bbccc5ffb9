"""The pages from which a club runs all the sections of a congress."""
