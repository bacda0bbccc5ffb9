"""The prize fund: keeping it, sharing it out, and overruling an award."""
