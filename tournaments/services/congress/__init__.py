"""Actions on a whole congress, or on several of its sections."""
