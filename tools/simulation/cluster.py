"""Plays batches on the workers of a Dask scheduler. They need advc, but not the files: those are sent along."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from advc.dsl import Program
from advc.engine import saves
from advc.engine.faults import BadSetting
from advc.tools.simulation.playing import Library
from advc.tools.simulation.runs import Run
from advc.tools.simulation.tally import Tally
from advc.tools.simulation.workers import Stopped, Workers

_CONNECT_SECONDS = 10


@contextmanager
def connected(program: Program, address: str, tell: Callable[[str], None]) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise BadSetting("--cluster needs Dask: install it with `pip install 'advc[cluster]'`") from None
    # Dask logs tracebacks of its own when a connection breaks, even as the process ends.
    for name in ("distributed", "distributed.client", "asyncio", "tornado"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception:
        # Dask has an exception for each way in which an address can be wrong, and none is for a designer's eyes.
        hint = "start one with `dask scheduler`, and give the address that it prints"
        raise BadSetting(f"no Dask scheduler answers at `{address}`: {hint}") from None
    with client:
        if not client.nthreads():
            tell(f"Waiting for a worker. Start one with: dask worker {address}")
        # The result of a task, unlike scattered data, is made again when the worker that held it dies.
        parcel = client.submit(_parcel, uuid.uuid4().hex, version("advc"), saves.files_of(program))

        def start(run: Run, numbers: range) -> Callable[[], Tally]:
            future = asking(lambda: client.submit(_play, parcel, run, numbers, pure=False))
            return lambda: asking(future.result)

        def asking(call: Callable[[], Any]) -> Any:
            try:
                return call()
            except Exception as error:
                cause = str(error).partition("\n")[0] or type(error).__name__
                raise Stopped(f"the cluster could not play the games: {cause}") from None

        yield Workers(start, lambda: max(1, len(asking(client.nthreads))))


_Parcel = tuple[str, list[saves.SavedFile]]
_libraries: dict[str, Library] = {}
_turn = threading.Lock()
"""The threads of one worker share a library, and would gain nothing by playing at once."""


def _parcel(name: str, wanted: str, files: list[saves.SavedFile]) -> _Parcel:
    if version("advc") != wanted:
        raise Stopped(f"a worker has advc {version('advc')}, and needs {wanted}")
    return name, files


def _play(parcel: _Parcel, run: Run, numbers: range) -> Tally:
    name, files = parcel
    with _turn:
        if name not in _libraries:
            # Two simulations may share a cluster, but old ones must not pile up.
            for old in list(_libraries)[:-3]:
                del _libraries[old]
            _libraries[name] = Library(saves.program_of(files))
        return _libraries[name].play(run, numbers)
