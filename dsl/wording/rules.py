"""Words for hooks, modifiers and temporary rules."""

from dataclasses import dataclass, replace

from advc.dsl import nodes as n
from advc.dsl.symbols import Field, Kind, Procedure
from advc.dsl.types import FLAG, NUMBER
from advc.dsl.wording import conditions, english, phrases, statements, values
from advc.dsl.wording.terms import Clause, Term, Writer, label, noun_for, uses


def rule(writer: Writer, node: n.Rule) -> list[Clause]:
    with writer.step():
        return hook(writer, node) if isinstance(node, n.Hook) else [_modifier(writer, node)]


def _modifier(writer: Writer, node: n.Modify) -> Clause:
    names = [loop.name.name for loop in node.loops]
    tests = conditions.parts(node.condition)
    general = [test for test in tests if not any(uses(name, test) for name in names)]
    counts = ""
    for loop in node.loops:
        name, items = loop.name.name, values.group(writer, loop.items)
        items = conditions.narrowed(
            writer, items, name, [test for test in tests if test not in general and uses(name, test)]
        )
        if uses(name, node.target):
            writer = writer.given({name: Term(items.one("each"))})
        else:
            writer, counts = writer.given({name: Term(f"that {items.noun}")}), f"{counts} for {items.one('each')}"
    words = _change(writer, node) + counts
    return Clause(f"{words} while {conditions.all_hold(writer, general)}" if general else words, is_open=bool(general))


def _change(writer: Writer, node: n.Modify) -> str:
    field, target = writer.program.meaning(node.target), node.target
    owner = values.term(writer, target.owner) if isinstance(target, n.Dot) else None
    if isinstance(field, Field) and writer.type(target) is FLAG and isinstance(node.value, n.Constant):
        return conditions.state(owner, label(field), bool(node.value.value))
    place, value = values.term(writer, target), values.term(writer, node.value)
    if node.operator == "=":
        return f"{place.does('are')} {value}"
    if node.operator == "*=":
        return f"{place.does('are')} {'doubled' if value.number == 2 else f'multiplied by {value}'}"
    if writer.type(target) is not NUMBER:
        return f"{place.does('include' if node.operator == '+=' else 'exclude')} {value}"
    if value.number is not None:
        signed = Term(f"{value.number if node.operator == '+=' else -value.number:+}")
    elif value.head[:1].isdigit() and not value.loose:
        signed = replace(value, head=node.operator[0] + value.head)
    else:
        return f"{place.does('are')} {'raised' if node.operator == '+=' else 'lowered'} by {value}"
    if isinstance(field, Field) and owner and owner.head.startswith("each "):
        return f"{owner.does('have')} {signed.of(label(field))}"
    return f"{place} {signed}"


@dataclass(slots=True)
class _Occasion:
    """The calls that a hook or an `until` waits for."""

    procedure: Procedure
    terms: dict[str, Term]
    """What the condition says of each parameter, where that fits into the phrase."""
    doer: Term | None
    inner: Writer
    """Knows the listed parameters."""
    left: list[n.Expr]
    """The rest of the condition."""

    @property
    def proviso(self) -> str:
        return f", if {conditions.all_hold(self.inner, self.left)}" if self.left else ""


def _occasion(writer: Writer, node: n.Hook | n.Until, procedure: Procedure, sayable: set[str]) -> _Occasion:
    parameters = {parameter.name: parameter for parameter in procedure.parameters}
    listed = {(wanted.alias or wanted.parameter).name: wanted.parameter.name for wanted in node.wanted}
    listed = {local: name for local, name in listed.items() if name in parameters}
    units = {local: phrases.unit(procedure.phrase, name) for local, name in listed.items()} | {"result": ""}
    known = {local: Term(f"the {units[local] or english.spaced(local)}") for local in units}
    for local, name in listed.items():
        if isinstance(parameters[name].type, Kind) and name in sayable:
            units[local] = ""
            alone = sum(isinstance(other.type, Kind) for other in parameters.values()) == 1
            known[local] = Term(f"that {noun_for(parameters[name].type)}" if alone else f"the {english.spaced(local)}")
    if procedure is writer.program.prelude.roll:
        listed["result"] = "result"
    found = _Occasion(procedure, {}, None, writer, [])
    for test in conditions.parts(node.condition):
        subject = test.left if isinstance(test, n.Binary) else test.value if isinstance(test, n.Is) else None
        local = subject.name if isinstance(subject, n.Name) else ""
        name = listed.get(local, "")
        if name in sayable and name not in found.terms and (term := _fitted(writer, test, set(listed))):
            found.terms[name] = term
            if isinstance(test, n.Is):
                known[local] = Term(f"that {term.head.partition(' ')[2]}")
            elif not term.is_amount:
                known[local] = term
        elif _names_doer(writer, test, procedure) and isinstance(test, n.Binary) and not found.doer:
            found.doer = values.term(writer, test.right)
        else:
            found.left.append(test)
    found.inner = replace(writer.given(known), units=units)
    return found


def _fitted(writer: Writer, test: n.Expr, parameters: set[str]) -> Term | None:
    """What a test says that a parameter is: `you`, `a goat`, `3 or more`."""
    if isinstance(test, n.Is) and not test.negated:
        return Term(conditions.sort_of(writer, test.target))
    if not isinstance(test, n.Binary) or "in" in test.operator or any(uses(name, test.right) for name in parameters):
        return None
    term = values.term(writer, test.right)
    if test.operator == "==":
        return None if isinstance(test.right, n.Constant) and term.number is None else term
    return replace(conditions.bounded(test.operator, term), is_amount=True) if term.number is not None else None


def _names_doer(writer: Writer, test: n.Expr, procedure: Procedure) -> bool:
    """A phrase that gives an order has no subject. It is whoever the procedure takes to be doing things."""
    if not (isinstance(test, n.Binary) and test.operator == "==" and conditions.activity(writer, test.left)):
        return False
    if (
        not procedure.phrase
        or not procedure.routine
        or writer.program.meaning(test.left) not in procedure.routine.mentions
    ):
        return False
    return phrases.clause(
        writer, procedure.phrase, {p.name: phrases.anything(p) for p in procedure.parameters}
    ).is_order


def _happening(writer: Writer, occasion: _Occasion) -> tuple[str, bool]:
    """The occasion as it follows `before`, and whether that is a clause (`you move`) and no noun (`each turn`)."""
    procedure, name = occasion.procedure, english.spaced(occasion.procedure.name)
    if procedure is writer.program.prelude.roll:
        sides, result = occasion.terms.get("sides"), occasion.terms.get("result")
        die = f"a d{sides}" if sides and sides.number else f"a die with {sides} sides" if sides else "a die"
        return f"{die} shows {result}" if result else f"{die} is rolled", True
    if not procedure.phrase:
        whose = next(iter(occasion.terms.values()), None)
        name = f"“{name}”" if " " in name else name
        return whose.owns(name) if whose else f"each {name}", False
    terms = {parameter.name: phrases.anything(parameter) for parameter in procedure.parameters} | occasion.terms
    said = phrases.clause(writer, procedure.phrase, terms)
    verb, _, rest = said.text.partition(" ")
    if not said.is_order:
        is_noun = verb == "the" and rest == name
        return f"each {rest}" if is_noun else said.text, not is_noun
    if occasion.doer:
        return f"{occasion.doer.does(verb)} {rest}".strip(), True
    things = [terms[p.name] for p in procedure.parameters if isinstance(p.type, Kind)]
    if victim := next((term for term in things if f"{rest} ".startswith(f"{term} ")), None):
        return f"{victim.does('are')} {english.participle(verb)}{rest.removeprefix(str(victim))}", True
    if rest.startswith("all ") and english.is_plural(noun := rest.split()[1]):
        return f"all {noun} are {english.participle(verb)}{rest.removeprefix(f'all {noun}')}", True
    return f"anybody {english.for_one(verb)} {rest}".strip(), True


def _first_thing(procedure: Procedure) -> set[str]:
    return {parameter.name for parameter in procedure.parameters[:1] if isinstance(parameter.type, Kind)}


def hook(writer: Writer, node: n.Hook, alone: bool = False) -> list[Clause]:
    """`alone` is for a `once` hook that stands among statements."""
    procedure = writer.program.meaning(node.procedure)
    if not isinstance(procedure, Procedure):
        return []
    if procedure.phrase:
        sayable = {part.name for part in procedure.phrase.parts if isinstance(part, n.Name)}
    else:
        sayable = {"sides", "result"} if procedure is writer.program.prelude.roll else _first_thing(procedure)
    occasion = _occasion(writer, node, procedure, sayable)
    deeds = statements.block(occasion.inner, node.body)
    happening, is_clause = _happening(writer, occasion)
    word = "when" if is_clause and _interferes(node, occasion.inner) else node.when
    lead = f"{word} {happening}"
    if node.once and node.once.per:
        lead = f"once per {english.spaced(n.last_name(node.once.per).name)}, {lead}"
    elif node.once and not is_clause:
        lead = lead.replace("each", "the next" if alone else "the first", 1) if "each" in lead else f"once, {lead}"
    elif node.once:
        lead = f"the {'next' if alone else 'first'} time {happening}" if word != "before" else f"once, {lead}"
    # `If you do` reads best as a sentence of its own, and cannot be misread there.
    if len(deeds) == 2 and deeds[1].text.startswith(("if you do", "on a success")):
        return [*statements.under(lead + occasion.proviso, deeds[:1]), deeds[1]]
    return statements.under(lead + occasion.proviso, deeds)


def _interferes(node: n.Hook, inner: Writer) -> bool:
    """Whether a hook changes the call itself."""
    return any(
        (isinstance(inside, n.Jump) and inside.word == "cancel")
        or (isinstance(inside, n.Assign) and inside.target.span.text in inner.units)
        for inside in n.walk(*node.body)
    )


def until(writer: Writer, node: n.Until) -> list[Clause]:
    procedure = writer.program.meaning(node.procedure)
    if not isinstance(procedure, Procedure):
        return []
    occasion, name = _occasion(writer, node, procedure, _first_thing(procedure)), english.spaced(procedure.name)
    if " " in name and procedure.phrase:
        end = ("after " if node.when == "ends" else "") + _happening(writer, occasion)[0]
    else:
        name = f"next {name}" if node.next or node.when == "begins" else name
        whose = next(iter(occasion.terms.values()), None) or occasion.doer
        end = f"the {'start' if node.when == 'begins' else 'end'} of {whose.owns(name) if whose else f'the {name}'}"
    deeds = [clause for inner in node.rules if not isinstance(inner, n.Broken) for clause in rule(writer, inner)]
    lead = f"until {end}" + (f" in which {conditions.all_hold(occasion.inner, occasion.left)}" if occasion.left else "")
    return statements.under(lead, deeds)
