"""advc works when installed away from its sources, and brings no top-level name but its own."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, **how):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, stdin=subprocess.DEVNULL, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_a_wheel(sources):
    run(sys.executable, "-m", "build", sources)
    return next(sources.glob("dist/*.whl"))


def from_git(sources):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-C", sources, "-c", "user.name=advc", "-c", "user.email=advc@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "All"]):
        run(*git, *command)
    return f"git+{sources.as_uri()}"


@pytest.mark.parametrize("package", [from_a_wheel, from_git])
def test_an_installed_advc_plays(package, tmp_path):
    sources, installed = tmp_path / "sources", tmp_path / "installed"
    for folder in ("dsl", "engine", "content", "tools"):
        shutil.copytree(ROOT / folder, sources / folder, ignore=shutil.ignore_patterns("__pycache__", "node_modules"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, sources)
    needed = {
        path.relative_to(sources)
        for path in sources.glob("*/**/*")
        if path.is_file() and "vscode" not in path.relative_to(sources).parts
    }
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", installed, package(sources))

    assert {path.name for path in installed.iterdir() if path.suffix != ".dist-info"} == {"advc", "bin"}
    assert [path for path in needed if not (installed / "advc" / path).exists()] == []
    # Without `site`, the editable install of these sources is out of reach, and its dependencies are not.
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    places = {"PYTHONPATH": path, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    play = [sys.executable, "-S", installed / "bin" / "advc", "play", "carpet_fringes", "--players", "1", "--seed", "1"]
    assert '"event": "end"' in run(*play, "--bot", "random", "--json", cwd=tmp_path, env=os.environ | places).replace(
        '":"', '": "'
    )
