"""Lays the table out in lines: in one column on a narrow terminal, in several on a wide one."""

from collections.abc import Sequence
from itertools import combinations, pairwise, zip_longest

from rich.text import Text

from advc.dsl import Program
from advc.tools.console.board import board_width, draw_board
from advc.tools.console.screen import Screen, one_line, padded, plain, shade
from advc.tools.console.table import Entry, Section, Table

_COLUMN = 62
"""The least width of one."""
_WIDEST = 110
_GUTTER = 3
_MOST_COLUMNS = 3
_MOST_LINES = 12
"""Of one thing's text."""


def draw_table(screen: Screen, program: Program, table: Table) -> list[Text]:
    width = screen.width
    if len(table.sections) + len(table.boards) < 2:
        width = min(width, _WIDEST)
    boards: list[Text] = []
    left = min(max((board_width(program, *board) for board in table.boards.items()), default=0), width)
    beside = bool(table.boards and table.sections) and width - left - _GUTTER >= _COLUMN
    for board, spots in table.boards.items():
        boards += draw_board(screen, program, board, spots, left if beside else min(width, max(left, _WIDEST)))
    if beside:
        rest = min(width - left - _GUTTER, _WIDEST)
        lines = _side_by_side([boards, _columns(screen, table.sections, rest, 1)], left)
        width = left + _GUTTER + rest
    else:
        count = max(min((width + _GUTTER) // (_COLUMN + _GUTTER), _MOST_COLUMNS, len(table.sections)), 1)
        width = min(width, max(count * (_WIDEST + _GUTTER) - _GUTTER, left))
        lines = boards + _columns(screen, table.sections, width, count)
    facts = screen.flowed([one_line(fact, "bold") for fact in table.facts], width)
    return [*facts, *lines, *screen.rule(Text(), width)] if lines else facts


def titled(screen: Screen, entry: Entry, style: str = "bold") -> Text:
    icon = f"{entry.icon} " if entry.icon and screen.can_show(entry.icon) else ""
    copies = f"{entry.copies} {screen.signs('×')} " if entry.copies > 1 else ""
    return one_line(f"{copies}{icon}{entry.name}", f"{style} {shade(entry.colour)}")


def _columns(screen: Screen, sections: Sequence[Section], width: int, count: int) -> list[Text]:
    """The sections keep their order, and the longest column is as short as can be."""
    each = (width - _GUTTER * (count - 1)) // count
    blocks = [_section(screen, section, each) for section in sections]
    splits = (
        [[line for block in blocks[start:end] for line in block] for start, end in pairwise((0, *cuts, len(blocks)))]
        for cuts in combinations(range(1, len(blocks)), count - 1)
    )
    return _side_by_side(min(splits, key=lambda columns: sorted(map(len, columns), reverse=True)), each)


def _side_by_side(columns: list[list[Text]], width: int) -> list[Text]:
    rows = zip_longest(*columns, fillvalue=Text())
    return [Text().join([*(padded(cell, width + _GUTTER) for cell in row[:-1]), row[-1]]) for row in rows]


def _section(screen: Screen, section: Section, width: int) -> list[Text]:
    lines = screen.rule(one_line(section.title, "cyan"), width)
    names = [titled(screen, entry, "bold underline" if entry.is_asked else "bold") for entry in section.entries]
    if not any(entry.status or entry.facts or entry.text for entry in section.entries):
        lines += screen.flowed(names, width)
    else:
        name_room = min(max(name.cell_len for name in names), width // 3)
        status_room = max(one_line(entry.status).cell_len for entry in section.entries)
        for name, entry in zip(names, section.entries, strict=True):
            lines += _entry(screen, padded(name, name_room) + "  ", entry, status_room, width)
    return lines + screen.wrapped(plain(f"and {section.more:,} more", "dim"), width) * bool(section.more)


def _entry(screen: Screen, name: Text, entry: Entry, status_room: int, width: int) -> list[Text]:
    status = one_line(entry.status, "yellow")
    facts = [one_line(fact, "dim") for fact in entry.facts]
    rules = [plain(line) for line in entry.text.split("\n") if line.strip()]
    head = name + padded(status, status_room + 2) if status_room else name
    if rules and not facts and head.cell_len <= width // 2 and (len(rules) == 1 or status_room <= 12):
        return _cut(screen.hanging(head, Text("\n").join(screen.flowed(rules, width - head.cell_len, "│")), width))
    beside = [status] if status else []
    while facts and name.cell_len + sum(item.cell_len + 3 for item in beside) + facts[0].cell_len <= width:
        beside.append(facts.pop(0))
    lines = screen.hanging(name, Text("\n").join(screen.flowed(beside, max(width - name.cell_len, width // 3))), width)
    below = screen.flowed(facts, width - 2) + screen.flowed(rules, width - 2, "│")
    return _cut(lines + [Text("  ") + line for line in below])


def _cut(lines: list[Text]) -> list[Text]:
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], plain("  (`look` has more)", "dim")]
