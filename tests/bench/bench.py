"""Runs the benchmarks beside their peers, and prints the tables of docs/performance.md. `make bench` calls it."""

import json
import os
import platform
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs" / "performance.md"
BEGIN, END = "<!-- make bench: begin -->\n", "<!-- make bench: end -->\n"
ADVC = [sys.executable, "-m", "advc.tools"]


@dataclass
class Process:
    output: str
    cpu: float
    wall: float
    mebibytes: float

    @property
    def figures(self):
        return json.loads(self.output)


def run(*words):
    click.echo(f"  {' '.join(Path(str(word)).name for word in words)}", err=True)
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"that ended with status {process.returncode}\n{output}")
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Process(output, used.ru_utime + used.ru_stime, time.perf_counter() - began, peak)


def rounds(count, commands):
    """Runs all in turn, and then all again, so that a slow spell of the machine hits them alike."""
    results = [{name: run(*words) for name, words in commands.items()} for _ in range(count)]
    return lambda name, read: statistics.median(read(result[name]) for result in results)


def rate(process):
    return process.figures["decisions"] / process.figures["seconds"]


def table(*rows):
    lines = [rows[0], ["---"] + ["---:"] * (len(rows[0]) - 1), *rows[1:]]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def aim(what, ratio, least=None, most=None, unit=""):
    is_met = ratio >= least if most is None else ratio <= most
    wanted = f"{least:.3g}{unit} or more" if most is None else f"{most:.3g}{unit} or less"
    return [what, f"{ratio:.3g}{unit}", wanted, "yes" if is_met else "**no**"]


def speeds(measured, names):
    return table(
        ["Random play, one core", "Decisions/s"], *([name, f"{round(measured(name, rate), -2):,.0f}"] for name in names)
    )


def race(repeat, peers, folder):
    ours, by_hand, spiel, boardgame = (
        "Race, advc", "Race, plain Python", "Race, OpenSpiel (a Python game)", "Race, boardgame.io"
    )  # fmt: skip
    commands = {
        ours: [sys.executable, HERE / "played.py", "robby_robber", 4, 40],
        by_hand: [sys.executable, HERE / "race_by_hand.py", 100],
        spiel: [peers / "venv" / "bin" / "python", HERE / "race_openspiel.py", 40],
        boardgame: ["node", HERE / "race_boardgameio.js", 5],
    }
    measured = repeat(commands)
    return speeds(measured, commands), [
        aim("Race: our rate over plain Python's", measured(ours, rate) / measured(by_hand, rate), least=1 / 12),
        aim("Race: our rate over boardgame.io's", measured(ours, rate) / measured(boardgame, rate), least=3),
    ]


def stories(repeat, peers, folder):
    ours, worded, ink, long = (
        "1,000 scenes, advc", "1,000 scenes, advc building all text", "1,000 scenes, inkjs (builds all text)",
        "10,000 scenes, advc",
    )  # fmt: skip
    played = [sys.executable, HERE / "played.py"]
    commands = {
        ours: [*played, folder / "1000.adv", 1, 100],
        "1,000 scenes, advc over 1,000 games": [*played, folder / "1000.adv", 1, 1000],
        worded: [*played, folder / "1000.adv", 1, 100, "--all-text"],
        ink: ["node", HERE / "story_ink.js", folder / "1000.ink", 100],
        long: [*played, folder / "10000.adv", 1, 100],
    }
    measured = repeat(commands)
    return speeds(measured, commands), [
        aim("Story: our rate over inkjs's", measured(ours, rate) / measured(ink, rate), least=5),
        aim("Story: our rate on 10,000 scenes over 1,000", measured(long, rate) / measured(ours, rate), least=0.5),
    ]


def checking(repeat, peers, folder):
    sizes = (100, 1_000, 10_000)
    ours = {size: f"`advc check`, {size:,} scenes" for size in sizes}
    ink = {size: f"inkjs compiling {size:,} scenes" for size in sizes[:2]}
    bundled = "`advc check carpet_fringes`"
    commands = {bundled: [*ADVC, "check", "carpet_fringes"]}
    commands |= {name: [*ADVC, "check", folder / f"{size}.adv"] for size, name in ours.items()}
    commands |= {name: ["node", HERE / "story_ink.js", folder / f"{size}.ink"] for size, name in ink.items()}
    run(*commands[bundled])  # The first call on a machine builds the parser's table.
    measured = repeat(commands)
    cpu, memory = (partial(measured, read=read) for read in (lambda it: it.cpu, lambda it: it.mebibytes))
    rows = [[name, f"{cpu(name):.2f}", f"{memory(name):.0f}"] for name in commands]
    return table(["Whole process", "CPU seconds", "Peak MiB"], *rows), [
        aim("Checking 1,000 scenes: our time over inkjs's", cpu(ours[1_000]) / cpu(ink[1_000]), most=1),
        aim("Checking 1,000 scenes: our memory over inkjs's", memory(ours[1_000]) / memory(ink[1_000]), most=1),
        aim("Checking: our time for 10,000 scenes over 1,000", cpu(ours[10_000]) / cpu(ours[1_000]), most=12),
        aim("Checking Carpet Fringes over inkjs's 100 scenes", cpu(bundled) / cpu(ink[100]), most=0.7),
    ]


def cores(repeat, peers, folder):
    simulate = [*ADVC, "simulate", "carpet_fringes", "--json"]
    half = shlex.join([*simulate, "--jobs", "1", "--games", "500"])
    one, two, apart = "`--jobs 1`", "`--jobs 2`", "Two separate calls at once, each of half the games"
    commands = {one: [*simulate, "--jobs", 1], two: [*simulate, "--jobs", 2]}
    commands[apart] = ["sh", "-c", f"{half} & {half} && wait $!"]
    measured = repeat(commands)
    wall, cpu = (partial(measured, read=read) for read in (lambda it: it.wall, lambda it: it.cpu))
    rows = [[name, f"{wall(name):.1f}", f"{cpu(name):.1f}"] for name in commands]
    return table(["`advc simulate carpet_fringes`", "Seconds", "CPU seconds"], *rows), [
        aim("Simulating: two cores over one", wall(one) / wall(two), least=1.7),
        aim("Simulating Carpet Fringes on two cores", wall(two), most=20, unit=" s"),
    ]


PARTS = {part.__name__: part for part in (race, stories, checking, cores)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--peers", type=click.Path(exists=True, path_type=Path), required=True, help="Where they are installed.")
@click.option("--rounds", "count", type=click.IntRange(1), default=3, help="Each figure is the median of so many.")
@click.option("--write", is_flag=True, help="Put the tables into docs/performance.md.")
def main(parts, peers, count, write):
    """Run the benchmarks, or only those PARTS."""
    if write and parts:
        raise click.UsageError("--write needs all parts")
    peers, load = peers.resolve(), os.getloadavg()[0]
    os.environ["NODE_PATH"] = str(peers / "node_modules")
    with tempfile.TemporaryDirectory() as folder:
        for size in (100, 1_000, 10_000):
            # In a process of its own: a child's peak memory is never less than its parent's was.
            run(sys.executable, HERE / "story.py", size, Path(folder, str(size)))
        results = [PARTS[part](partial(rounds, count), peers, Path(folder)) for part in parts or PARTS]
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {load:.1f} at the start"
    versions = f"Python {platform.python_version()}, Node {run('node', '--version').output.strip().lstrip('v')}"
    aims = table(["Aim", "Measured", "Wanted", "Met"], *(row for _, rows in results for row in rows))
    text = "\n".join([f"{machine}; {versions}; medians of {count}.\n", aims, *(figures for figures, _ in results)])
    click.echo(text)
    if write:
        page = PAGE.read_text(encoding="utf-8")
        PAGE.write_text(f"{page.split(BEGIN)[0]}{BEGIN}{text}{END}{page.split(END)[1]}", encoding="utf-8")


if __name__ == "__main__":
    main()
