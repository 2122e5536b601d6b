"""The two graph walks that the checks need, neither of them recursive."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T", bound=Hashable)


def reachable(roots: Iterable[_T], edges: Callable[[_T], Iterable[_T]]) -> set[_T]:
    found = set(roots)
    waiting = list(found)
    while waiting:
        for following in edges(waiting.pop()):
            if following not in found:
                found.add(following)
                waiting.append(following)
    return found


def circles(roots: Iterable[_T], edges: Callable[[_T], list[_T]]) -> Iterator[list[_T]]:
    """The strongly connected components that hold a circle, by Tarjan's method."""
    low: dict[_T, int] = {}
    done: set[_T] = set()
    stack: list[_T] = []
    path: list[tuple[_T, int, Iterator[_T]]] = []

    def enter(node: _T) -> None:
        low[node] = len(stack)
        path.append((node, len(stack), iter(edges(node))))
        stack.append(node)

    for root in roots:
        if root not in low:
            enter(root)
        while path:
            node, position, following = path[-1]
            for other in following:
                if other not in low:
                    enter(other)
                    break
                if other not in done:
                    low[node] = min(low[node], low[other])
            else:
                path.pop()
                if low[node] < position:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                component = stack[position:]
                del stack[position:]
                done.update(component)
                if len(component) > 1 or node in edges(node):
                    yield component
