"""Finds the name that somebody probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches


def nearest(name: str, known: Iterable[str], likeness: float = 0.7) -> str | None:
    folded = {other.casefold(): other for other in known if other != name and abs(len(other) - len(name)) <= 4}
    if name.casefold() in folded:
        return folded[name.casefold()]
    swapped = [other for key, other in folded.items() if sorted(key) == sorted(name.casefold())]
    close = get_close_matches(name.casefold(), folded, 1, likeness) if len(name) < 80 else []
    return folded[close[0]] if close else swapped[0] if swapped else None


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    meant = nearest(name, known)
    return meant and f"did you mean `{meant}`?"
