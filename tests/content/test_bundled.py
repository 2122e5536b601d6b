"""The bundled content's own `test` blocks pass."""

import re

import pytest
from click.testing import CliRunner

from advc.dsl.files import library
from advc.tools.cli import advc

WITH_TESTS = {
    path.relative_to(library()).as_posix(): count
    for path in sorted(library().rglob("*.adv"))
    if (count := len(re.findall(r'^test "', path.read_text(encoding="utf-8"), re.MULTILINE)))
}


@pytest.mark.parametrize("name", WITH_TESTS)
def test_its_tests_pass(name):
    result = CliRunner().invoke(advc, ["test", str(library() / name)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert result.output.endswith(f"{WITH_TESTS[name]} passed, 0 failed\n")
