"""How dates and numbers are written. Each `locale/CODE/formats.py` imports these, and changes what differs.

Code and templates name one of these formats, and never spell one out. `|date` alone is `DATE_FORMAT`.

A template cannot tell a number for display from one in an id, a form, SVG or CSS, where a decimal comma would be a
bug. Chess tables use the point everywhere, and the browser's date inputs take only ISO dates.
"""

DATE_FORMAT = "j M Y"
MONTH_DAY_FORMAT = "j M"
YEAR_MONTH_FORMAT = "F Y"
DAY_FORMAT = "j"  # the start of a range within one month
YEAR_FORMAT = "Y"
WEEKDAY_FORMAT = "D"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "j M Y, H:i"
MONTH_DAY_TIME_FORMAT = "j M, H:i"
EXACT_DATETIME_FORMAT = "j M Y, H:i:s T"

# How the parts of a typed date may be ordered, if it does not start with the whole year. A date that fits two orders
# is refused. English is read in every country, so it has them all.
DATE_ORDERS = ["dmy", "mdy", "ymd"]

DECIMAL_SEPARATOR = "."
DATE_INPUT_FORMATS = ["%Y-%m-%d"]
DATETIME_INPUT_FORMATS = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"]
