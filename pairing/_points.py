"""Points as chess players write them."""

from decimal import Decimal


def format_points(points: Decimal) -> str:
    """4.5 as 4½, 0.5 as ½, 4.0 as 4; any other fraction stays decimal."""
    text = f"{points.normalize():f}"
    if not text.endswith(".5"):
        return text
    whole = text.removesuffix(".5")
    return (whole[:-1] if whole in ("0", "-0") else whole) + "½"
