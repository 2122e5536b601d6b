"""Looks names up, and explains those that are unknown."""

from collections.abc import Iterable
from functools import cache

from advc.dsl import nodes as n
from advc.dsl.builtins import BUILTINS, Builtin
from advc.dsl.check.checker import Checker
from advc.dsl.diagnostics import Note, Report
from advc.dsl.files import Disk, Unreadable, bundled_names
from advc.dsl.parser import parse
from advc.dsl.source import Span
from advc.dsl.suggestions import did_you_mean
from advc.dsl.symbols import File, Kind, Member, Namespace, Procedure, Symbol
from advc.dsl.types import FLAG, NUMBER, SCENE, TEXT, UNKNOWN, ListOf, MapOf, PileOf, Type, a

PLAIN_TYPES: dict[str, Type] = {"number": NUMBER, "flag": FLAG, "text": TEXT, "scene": SCENE}
_OTHER_LANGUAGES = {
    "true": "yes", "false": "no", "null": "none", "nil": "none", "this": "self", "yes": "yes", "no": "no",
    "none": "none", "len": "count", "length": "count", "int": "number", "integer": "number", "bool": "flag",
    "boolean": "flag", "string": "text", "str": "text",
}  # fmt: skip
_UNKNOWN: dict[Namespace, tuple[str, str]] = {
    "value": ("unknown-name", "nothing is called `{}`"),
    "kind": ("unknown-kind", "there is no kind `{}`"),
    "procedure": ("unknown-procedure", "there is no procedure `{}`"),
    "adventure": ("unknown-adventure", "there is no adventure `{}`"),
}


def find(checker: Checker, file: File, namespace: Namespace, ref: n.Ref) -> list[Symbol]:
    """Quietly."""
    scope = checker.scope(file)
    if isinstance(ref, n.Name):
        return scope.find(namespace, ref.name)
    return scope.find_in(ref.owner.name, namespace, ref.name.name) if isinstance(ref.owner, n.Name) else []


def resolve(
    checker: Checker,
    file: File,
    namespace: Namespace,
    ref: n.Ref,
    others: Iterable[str] = (),
    last_hint: str | None = None,
) -> Symbol | None:
    """The one declaration that a name means, or None after a report. `others` are more names that may be meant."""
    found, name = find(checker, file, namespace, ref), n.last_name(ref)
    if len(found) == 1:
        checker.program.meanings[name] = found[0]
        return found[0]
    if found:
        spellings = " or ".join(f"`{symbol.file.source.stem}.{name.name}`" for symbol in found if symbol.file)
        message = f"`{name.name}` is declared in {len(found)} of the files used here"
        notes = [Note("declared here", symbol.span) for symbol in found]
        checker.report.error("ambiguous-name", ref.span, message, f"write {spellings}", *notes)
    elif checker.scope(file).doubts(name.name):
        checker.report.follow_on()
    else:
        code, message = _UNKNOWN[namespace]
        hint = _hint(checker, file, namespace, name.name, others) or last_hint
        checker.report.error(code, ref.span, message.format(ref.span.text), hint)
    return None


def _hint(checker: Checker, file: File, namespace: Namespace, name: str, others: Iterable[str]) -> str | None:
    scope = checker.scope(file)
    if name.lower() in _OTHER_LANGUAGES:
        return f"write `{_OTHER_LANGUAGES[name.lower()]}`"
    if name in BUILTINS and BUILTINS[name].for_tests:
        return f"`{name}` exists only inside a `test` block"
    if namespace == "value" and scope.find("procedure", name):
        return f"it is a procedure: call it with `{name}()`"
    if namespace == "value" and scope.find("kind", name):
        return f"it is a kind: for all its things, write `every {name}`"
    if namespace == "procedure" and scope.find("value", name):
        return f"`{name}` is a value, so it needs no `()`"
    checker.suggestions_left -= 1
    if checker.suggestions_left < 0:
        return None
    used = {used.source.stem for used in scope.files if used.source.bundled}
    if owner := next(
        (stem for stem, names in _library().items() if (namespace, name) in names and stem not in used), None
    ):
        return f"it is in a bundled file: add `use {owner}` at the top"
    return did_you_mean(name, [*others, *(symbol.name for symbol in scope.visible(namespace))])


@cache
def _library() -> dict[str, set[tuple[Namespace, str]]]:
    """What each bundled file that is no adventure declares, itself or in its parts."""
    disk, offers = Disk(), {}
    for stem in bundled_names():
        names: set[tuple[Namespace, str]] = set()
        sources = [disk.bundled(stem)]
        for source in sources:
            for found in parse(source, Report()).declarations:
                match found:
                    case n.Use(target=n.Text() as path):
                        try:
                            part = disk.used(source, path.words, False)
                        except Unreadable:
                            continue
                        sources += [] if part in sources else [part]
                    case n.Kind():
                        names.add(("kind", found.name.name))
                    case n.Procedure():
                        names.add(("procedure", found.name.name))
                    case n.Adventure():
                        names.add(("adventure", found.name.name))
                    case n.Var() | n.Formula() | n.Pile() | n.Setting() | n.Thing() if isinstance(found.name, n.Name):
                        names.add(("value", found.name.name))
        adventures = {name for name in names if name[0] == "adventure"}
        offers[stem] = adventures or names
    return offers


def resolve_kind(checker: Checker, file: File, ref: n.Ref, others: Iterable[str] = ()) -> Kind | None:
    kind = resolve(checker, file, "kind", ref, others)
    return kind if isinstance(kind, Kind) else None


def resolve_procedure(checker: Checker, file: File, ref: n.Ref) -> Procedure | None:
    """A top-level procedure, or `roll`."""
    symbol = resolve(checker, file, "procedure", ref, last_hint="only top-level procedures can be named here")
    if isinstance(symbol, Builtin):
        message = f"`{symbol.name}` is built in, and of the built-ins only `roll` can be named here"
        checker.report.error("not-hookable", ref.span, message, "call it from a procedure of your own, and name that")
    return symbol if isinstance(symbol, Procedure) else None


def resolve_type(checker: Checker, file: File, written: n.TypeName, piles: bool = False) -> Type:
    if not isinstance(written, n.TypeOf):
        if isinstance(written, n.Name) and written.name in PLAIN_TYPES:
            return PLAIN_TYPES[written.name]
        return resolve_kind(checker, file, written, PLAIN_TYPES) or UNKNOWN
    inner = [resolve_type(checker, file, argument) for argument in written.arguments]
    if UNKNOWN in inner:
        return UNKNOWN
    if written.container != "pile":
        return ListOf(*inner) if written.container == "list" else MapOf(*inner)
    if piles and isinstance(inner[0], Kind):
        return PileOf(inner[0])
    message = "a pile holds only things" if piles else "only a parameter can be a pile"
    checker.report.error("pile-type", written.span, message, f"write `list of {written.arguments[0].span.text}`")
    return UNKNOWN


def resolve_member(checker: Checker, kind: Kind, name: n.Name, fallback: str | None = None) -> Member | None:
    if member := kind.member(name.name):
        checker.program.meanings[name] = member
        return member
    files = checker.program.files
    if any(parent.unsure for parent in kind.lineage) or any(
        file.parsed.incomplete or name.name in file.parsed.doubtful for file in files
    ):
        checker.report.follow_on()
        return None
    hint = did_you_mean(name.name, [member.name for member in kind.all_members()])
    for other in (*checker.program.kinds, *checker.program.things):
        if name.name in other.members and kind in other.lineage:
            who = f"`{other.name}`" if other.shape else a(other.name)
            hint = f"only {who} has it: test with `is {other.name}` first, or for a var or field use `as {other.name}`"
            break
    message = f"{a(kind.proper.name)} has no `{name.name}`"
    checker.report.error("unknown-field", name.span, message, hint or fallback)
    return None


def report_twice(checker: Checker, name: str, span: Span, earlier: Symbol, hint: str | None = None) -> None:
    notes = [Note("first declared here", earlier.span)] if earlier.span else []
    message = f"`{name}` is declared twice" if earlier.span else f"`{name}` is built in already"
    checker.report.error("duplicate-name", span, message, hint or "rename one of them", *notes)
