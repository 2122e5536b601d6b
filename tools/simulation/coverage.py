"""Which statements a simulation watches."""

from advc.dsl import Program
from advc.dsl import nodes as n
from advc.dsl.symbols import File


def files(program: Program, bundled_too: bool) -> list[File]:
    """The designer's own, or the one file of a bundled adventure."""
    return [file for file in program.files if bundled_too or not file.source.bundled or file is program.root]


def statements(program: Program, bundled_too: bool) -> list[n.Node]:
    """In load order, and without those of tests."""
    covered = set(files(program, bundled_too))
    found: dict[n.Node, int] = {}
    for routine in program.routines:
        if routine.file in covered and routine.role != "test" and not routine.outer:
            inner = list(n.walk(*routine.body))
            # In the block of an `until`, a hook is a rule that is made live, and not a statement that runs.
            rules = {rule for node in inner if isinstance(node, n.Until) for rule in node.rules}
            found |= {node: routine.file.order for node in inner if isinstance(node, n.Statement) and node not in rules}
    return sorted(found, key=lambda node: (found[node], node.span.start))
