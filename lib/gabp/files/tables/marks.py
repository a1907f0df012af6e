"""Choosing the decimal mark for a number such as 1,234, which has two readings."""

from collections.abc import Collection

DOUBT = (
    "where the mark could be a decimal one or group thousands; set the decimal option to '.' or ','"
)


def check_decimal_option(decimal: str | None) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(f"the decimal mark must be '.' or ',', not {decimal!r}")


def mark_from_elsewhere(
    doubtful: Collection[str], elsewhere: Collection[str], separator: str | None
) -> str | None:
    """Return the mark for cells that their own column leaves in doubt, or None if nothing tells.

    ``elsewhere`` has the marks that the file's other columns show.
    """
    if len(elsewhere) == 1:
        return next(iter(elsewhere))
    # Only where semicolons separate is a point likely to group thousands.
    if not elsewhere and separator != ";" and not any("," in cell for cell in doubtful):
        return "."
    return None
