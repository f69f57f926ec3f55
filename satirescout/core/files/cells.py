"""Parse the numbers, flags, dates and gaps in a spreadsheet's cells, and undo formula escaping."""

import re

_FORMULA_GUARD = re.compile(r"""(?<![^;\r\n])'(?=[\s"]*+'?[\s"]*+[=+\-@＝＋－＠])""")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,.'\s])\d{3}(?:\1\d{3})*")
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[,.]\d{3}")
_NO_VALUE = frozenset({"-", "n/a", "#n/a", "na", "nan", "null"})
_YEAR_LAST = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})")
# Excel writes FALSE in its own language.
_NO = frozenset("false f no n none 0 0.0 sfw 否 不是 无 無 假 falsch nein faux non falso onwaar ложь".split())  # noqa: SIM905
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


def marks_as_adult(cell: object) -> bool:
    """Anything but a plain no counts, which is the safe mistake."""
    return str(cell).strip().lower() not in _NO


def year_first(cell: str) -> str:
    """Rewrite a date such as 14/03/2026, which can be read only one way. Any other cell is unchanged."""
    if date := _YEAR_LAST.match(cell):
        month, day = sorted(map(int, date.group(1, 2)))
        if day > 12 or day == month:
            return f"{date[3]}-{month:02}-{day:02}{cell[date.end() :]}"
    return cell


def _ambiguous(cell: str) -> ValueError:
    return ValueError(f"{cell!r} can be read two ways: write it with no thousands mark, and . for decimals")
