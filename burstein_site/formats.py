"""The formats that every language shares. Each `locale/CODE/formats.py` takes them over.

A template cannot tell a number for people from one for an id, a form, SVG or CSS, where a decimal comma
would be a fault. Chess tables use the point everywhere, and date inputs exchange only ISO dates.
"""

DECIMAL_SEPARATOR = "."
DATE_INPUT_FORMATS = ["%Y-%m-%d"]
DATETIME_INPUT_FORMATS = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"]
