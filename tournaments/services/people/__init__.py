"""Accounts, clubs, and who may do what in them."""
