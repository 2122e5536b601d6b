"""Draws a board on one sheet, turned if it is then larger, or on several if its squares would get too small."""

from dataclasses import dataclass
from math import ceil, hypot

from advc.dsl import Program
from advc.dsl.symbols import Board, Thing
from advc.tools import lettering
from advc.tools.boards import Step, lay_out
from advc.tools.printing.faces import Face

_WIDTH, _HEIGHT = 188.0, 250.0
"""In mm, as is all here."""
_SMALLEST, _LARGEST = 18.0, 45.0
_SQUARE = 0.78
"""Of a cell. The rest is for the arrows."""


@dataclass(frozen=True, slots=True)
class Square:
    face: Face
    x: float
    y: float
    """Of its middle."""
    lines: list[str]
    icon: str


@dataclass(frozen=True, slots=True)
class Arrow:
    path: str
    two_way: bool


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    is_turned: bool
    side: float
    """Of a square."""
    view: tuple[float, float, float, float]
    """The left, top, width and height of the part of the board that it shows."""
    squares: list[Square]
    arrows: list[Arrow]


def sheets(program: Program, board: Board, faces: dict[Thing, Face]) -> list[Sheet]:
    layout = lay_out(program, board)
    if not layout.cells:
        return []
    upright, turned = (
        min(a / layout.columns, b / layout.rows, _LARGEST) for a, b in ((_WIDTH, _HEIGHT), (_HEIGHT, _WIDTH))
    )
    is_turned = turned > max(1.1 * upright, _SMALLEST)
    cell = turned if is_turned else max(upright, _SMALLEST)
    across, down = (int(room / cell + 0.001) for room in ((_HEIGHT, _WIDTH) if is_turned else (_WIDTH, _HEIGHT)))
    middles = {square: ((x + 0.5) * cell, (y + 0.5) * cell) for square, (x, y) in layout.cells.items()}
    tile_of = {square: (y // down, x // across) for square, (x, y) in layout.cells.items()}
    tiles: dict[tuple[int, int], tuple[list[Square], list[Arrow]]] = {
        tile: ([], []) for tile in sorted(tile_of.values())
    }
    for square, middle in middles.items():
        icon = "".join(lettering.wrapped(faces[square].icon, 3, most=1))
        lines = lettering.wrapped(faces[square].name, 5.6, most=3 if icon else 4)
        tiles[tile_of[square]][0].append(Square(faces[square], *middle, lines, icon))
    for step in layout.steps:
        for tile in {tile_of[step.start], tile_of[step.end]}:
            tiles[tile][1].append(Arrow(_path(step, middles[step.start], middles[step.end], cell), step.two_way))
    title, found = board.title or board.name, []
    for (row, column), (squares, arrows) in tiles.items():
        width, height = min(across, layout.columns - column * across), min(down, layout.rows - row * down)
        view = (column * across * cell, row * down * cell, width * cell, height * cell)
        where = f"row {row + 1} of {ceil(layout.rows / down)}, column {column + 1} of {ceil(layout.columns / across)}"
        found.append(
            Sheet(f"{title} ({where})" if len(tiles) > 1 else title, is_turned, cell * _SQUARE, view, squares, arrows)
        )
    return found


def _path(step: Step, start: tuple[float, float], end: tuple[float, float], cell: float) -> str:
    half = cell * _SQUARE / 2
    if step.start is step.end:
        x, y, reach = start[0] + half, start[1] - half, cell * 0.13
        return f"M{x - 2 * reach:.1f},{y:.1f}Q{x + reach:.1f},{y - 1.7 * reach:.1f} {x + reach / 2:.1f},{y + reach:.1f}L{x:.1f},{y + 2 * reach:.1f}"
    dx, dy = end[0] - start[0], end[1] - start[1]
    # A long step bows out, so that it is not taken for the short ones that it passes.
    bow = 0 if step.arrow else cell * 0.9 / hypot(dx, dy)
    bend = (start[0] + dx / 2 + dy * bow, start[1] + dy / 2 - dx * bow)

    def edge(middle: tuple[float, float]) -> str:
        x, y = bend[0] - middle[0], bend[1] - middle[1]
        share = half / max(abs(x), abs(y))
        return f"{middle[0] + x * share:.1f},{middle[1] + y * share:.1f}"

    return f"M{edge(start)}Q{bend[0]:.1f},{bend[1]:.1f} {edge(end)}"
