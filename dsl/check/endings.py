"""Works out which blocks end, so that no scene can run off its end."""

from collections import defaultdict

from advc.dsl import nodes as n
from advc.dsl.check.checker import Checker
from advc.dsl.check.names import find
from advc.dsl.diagnostics import Note
from advc.dsl.symbols import File, Procedure, Scene


def find_ending_procedures(checker: Checker) -> None:
    waiting = [member for member in checker.program.globals if isinstance(member, Procedure)]
    callers: dict[Procedure, set[Procedure]] = defaultdict(set)
    while waiting:
        procedure = waiting.pop()
        if procedure.routine and not procedure.ends:
            ending = Ending(checker, procedure.routine.file, jumps=False, sure=True)
            procedure.ends = ending.block(procedure.routine.body)
            for callee in ending.consulted:
                callers[callee].add(procedure)
            if procedure.ends:
                waiting += callers.pop(procedure, ())


def check_scene_ends(checker: Checker, scene: Scene) -> None:
    if scene.routine is None:
        return
    ending = Ending(checker, scene.routine.file, jumps=False, sure=False)
    if not ending.block(scene.routine.body):
        message = f"play can run off the end of the scene `{scene.name}`"
        hint = "end every way through it with `go`, `retry`, `win` or `lose`"
        checker.report.error("no-exit", scene.routine.node.span, message, hint, *ending.loose_end(scene.routine.body))


class Ending:
    def __init__(self, checker: Checker, file: File, jumps: bool, sure: bool) -> None:
        """With `jumps`, any way of not reaching the next statement counts. Unless `sure`, so does a mistake that
        may hide an exit."""
        self.checker, self.file, self.jumps, self.sure = checker, file, jumps, sure
        self.consulted: list[Procedure] = []

    def block(self, block: n.Block | None) -> bool:
        for statement in reversed(block or ()):  # noqa: SIM110
            if self._statement(statement):
                return True
        return False

    def _all(self, blocks: list[n.Block | None]) -> bool:
        return False not in [self.block(block) for block in blocks]

    def _statement(self, statement: n.Statement) -> bool:
        match statement:
            case n.Exit():
                return True
            case n.Jump() | n.Return() | n.Leave():
                # In a scene, one of these that is not in a loop has been reported as misplaced.
                return self.jumps or (not self.sure and not isinstance(statement, n.Leave) and self._stray(statement))
            case n.Broken():
                return not self.sure or self.checker.report.failed
            case n.Do(call=n.Call(callee=n.Name() | n.Dot() as callee)):
                found = find(self.checker, self.file, "procedure", callee)
                if found and isinstance(found[0], Procedure):
                    self.consulted.append(found[0])
                    return found[0].ends
                return not self.sure and not found and isinstance(callee, n.Name)
            case n.Do():
                return not self.sure and not isinstance(statement.call, n.Call)
            case n.Repeat(times=None):
                return not _breaks(statement.body)
            case n.If():
                return self._all([*(body for _, body in statement.branches), statement.otherwise])
            case n.Table():
                return self._all([row.body for row in statement.rows if isinstance(row, n.Row)])
            case n.Ask():
                options = [option for option in statement.options if isinstance(option, n.Option)]
                blocks: list[n.Block | None] = [option.body for option in options]
                if statement.otherwise is not None:
                    return self._all([*blocks, statement.otherwise])
                return self._all(blocks) and (len(options) < len(statement.options) or any(map(_always, options)))
        return False

    @staticmethod
    def _stray(statement: n.Statement) -> bool:
        return isinstance(statement, n.Return) or (isinstance(statement, n.Jump) and statement.word == "cancel")

    def loose_end(self, block: n.Block) -> list[Note]:
        """Points at one way that does not end."""
        last = block[-1] if block else None
        branches: list[tuple[n.Node, n.Block]] = []
        if isinstance(last, n.Ask | n.Table):
            lines = last.options if isinstance(last, n.Ask) else last.rows
            branches = [(line, line.body) for line in lines if not isinstance(line, n.Broken)]
        elif isinstance(last, n.If):
            branches = list(last.branches)
        if isinstance(last, n.Ask | n.If) and last.otherwise:
            branches.append((last.otherwise[-1], last.otherwise))
        for heading, body in branches:
            if not self.block(body):
                return self.loose_end(body) or [Note("nothing follows this", heading.span)]
        if isinstance(last, n.Ask):
            return [Note("it may be that none of these options is on offer: add an `else:` that ends", last.span)]
        if isinstance(last, n.If):
            return [Note("nothing follows when this is false: add an `else:` that ends", last.span)]
        return [Note("nothing follows this", last.span)] if last else []


def _always(option: n.Option) -> bool:
    return not (option.once or option.loops or option.condition)


def _breaks(block: n.Block) -> bool:
    waiting: list[n.Node] = list(block)
    while waiting:
        node = waiting.pop()
        if isinstance(node, n.Jump) and node.word == "break":
            return True
        if not isinstance(node, n.For | n.While | n.Repeat | n.Expr):
            waiting += n.children(node)
    return False
