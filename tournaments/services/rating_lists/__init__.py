"""Rating lists: loading them, searching them, and taking ratings from them."""
