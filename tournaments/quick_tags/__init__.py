"""Django's `url`, `static` and `translate` tags, made to remember their output. The settings put them in their place.

A page has some eighty of them, which would otherwise cost as much as all the rest of its frame.
"""
