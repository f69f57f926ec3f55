"""Parse the numbers and gaps in a spreadsheet's cells, and undo formula escaping."""

import re

_FORMULA_GUARD = re.compile(r"""(?<![^;\r\n])'(?=[\s"]*+'?[\s"]*+[=+\-@＝＋－＠])""")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.'\s])\d{3}(?:\1\d{3})*")
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[,.]\d{3}")
_NO_VALUE = frozenset({"-", "n/a", "#n/a", "na", "nan", "null"})
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")


def is_left_open(value: object) -> bool:
    """Tell whether it is how a person, a spreadsheet or pandas writes that there is no value."""
    return isinstance(value, str | float) and str(value).strip().lower() in _NO_VALUE


def unguarded(cell: str) -> str:
    """Remove the apostrophes that `escape_formula` added."""
    return _FORMULA_GUARD.sub("", cell)


def whole_number(cell: str) -> str:
    """Remove the thousands marks. Raises ValueError for 12.000, which may be twelve."""
    cell = cell.translate(_FULL_WIDTH)
    if _EITHER_WAY.fullmatch(cell) and cell.endswith(".000"):
        raise _ambiguous(cell)
    return re.sub(r"[^\d-]", "", cell) if _GROUPED.fullmatch(cell) else cell


def decimal_number(cell: str) -> str:
    """Turn a decimal comma into a point. Raises ValueError for 1,234, which may be over a thousand."""
    cell = cell.translate(_FULL_WIDTH)
    if _EITHER_WAY.fullmatch(cell) and "," in cell:
        raise _ambiguous(cell)
    return cell.replace(",", ".")


def _ambiguous(cell: str) -> ValueError:
    return ValueError(f"{cell!r} can be read two ways: write it with no thousands mark, and . for decimals")
