"""Forms lay out fields and carry messages. The services judge what was typed."""
