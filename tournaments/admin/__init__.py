"""The administrator's pages. They change nothing except through the services."""
