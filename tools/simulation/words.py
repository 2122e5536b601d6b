"""How the terminal and the page both put the figures."""

from advc.tools.simulation.report import Report, RunFigures, interval


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(part: float, whole: float = 1) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def span_95(wins: int, games: int) -> str:
    low, high = interval(wins, games)
    return f"{100 * low:.1f}-{high:.1%}"


def bots(run: RunFigures) -> str:
    return run.bots[0] if len(set(run.bots)) == 1 else ", ".join(run.bots)


def name(run: RunFigures, report: Report) -> str:
    """What tells a run from the others of its sweep."""
    swept = [name for name in run.set if len({other.set[name] for other in report.runs[:1000]}) > 1]
    return ", ".join([counted(run.players, "player"), *(f"{name}={run.set[name]}" for name in swept)])


def fixed(report: Report) -> list[str]:
    """The settings that all runs share."""
    first = report.runs[0].set if report.runs else {}
    return [f"{name}={value}" for name, value in first.items() if all(run.set[name] == value for run in report.runs)]
