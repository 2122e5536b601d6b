"""Checks that the rows of a table ascend without gap or overlap, and cover what can be rolled."""

from advc.dsl import nodes as n
from advc.dsl.diagnostics import Report


def check_rows(report: Report, table: n.Table, needed: tuple[int, int] | None) -> None:
    rows = [row for row in table.rows if isinstance(row, n.Row)]
    if len(rows) < len(table.rows):
        return
    sound = True
    for before, row in zip([None, *rows], rows, strict=False):
        if row.high is not None and row.high < row.low:
            report.error("table-rows", row.span, "this row runs backwards", f"write `{row.high}-{row.low}`")
            return
        if before is None:
            continue
        if before.high is None or row.low <= before.high:
            message = f"this row starts at {row.low}, but the one above is `{before.span.text}`"
            report.error("table-rows", row.span, message, "rows ascend, and each number has only one")
            return
        if row.low > before.high + 1:
            message = f"no row is for {_numbers(before.high + 1, row.low - 1)}"
            report.error("table-rows", row.span, message, f"start this row at {before.high + 1}, or add one above it")
            if not sound:
                return
            sound = False
    if needed and sound:
        low, high = needed
        short = [_numbers(low, rows[0].low - 1)] if rows[0].low > low else []
        if rows[-1].high is not None and rows[-1].high < high:
            short.append(_numbers(rows[-1].high + 1, high))
        if short:
            hint = f"the rows must cover {low} to {high}"
            report.error("table-short", table.span, f"this table has no row for {' or '.join(short)}", hint)


def _numbers(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
