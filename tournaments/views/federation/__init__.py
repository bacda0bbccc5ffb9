"""Rating reports: the staff’s pages, and the club’s."""
