import os

import pytest

from advc.dsl.files import Disk
from advc.engine.checking import checked


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Checks text or bytes as `case.adv`, with other files beside it, and gives the program."""
    monkeypatch.chdir(tmp_path)

    def check(content, beside=None):
        for name, data in {"case.adv": content, **(beside or {})}.items():
            path = tmp_path / name
            os.makedirs(path.parent, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        disk = Disk()
        return checked(disk.read("case.adv"), disk)

    return check
