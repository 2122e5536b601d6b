"""Words for what a block does. Its prose is the story's business, and is left out."""

from dataclasses import replace
from typing import assert_never

from advc.dsl import nodes as n
from advc.dsl.symbols import Field, Kind, Procedure
from advc.dsl.types import FLAG, NUMBER, ListOf
from advc.dsl.wording import conditions, english, phrases, rules, values
from advc.dsl.wording.terms import LONGEST, YOU, Clause, Term, TooInvolved, Writer, label, noun_for, uses


def block(writer: Writer, body: n.Block) -> list[Clause]:
    clauses: list[Clause] = []
    for position, statement in enumerate(body):
        with writer.step():
            if isinstance(statement, n.Let):
                writer, found = _let(writer, statement.name.name, statement.value, body[position + 1 :])
            else:
                found = _statement(writer, statement)
        clauses += found
        if sum(len(clause.text) for clause in clauses) > LONGEST:
            raise TooInvolved
    return clauses


def joined(clauses: list[Clause]) -> str:
    """Several deeds in one sentence."""
    if any(clause.is_open for clause in clauses):
        return "; ".join(clause.text for clause in clauses)
    texts = [clause.text for clause in clauses]
    return ", ".join(texts[:-1]) + f", and {texts[-1]}" if len(texts) > 2 else " and ".join(texts) or "nothing happens"


def under(lead: str, clauses: list[Clause]) -> list[Clause]:
    """Deeds that happen only at a time, or on a condition."""
    if not clauses:
        return []
    nested = (
        len(clauses) > 1 and any(clause.is_open for clause in clauses[:-1]) and not clauses[0].text.startswith("if")
    )
    return [Clause(f"{lead}{':' if nested else ','} {joined(clauses)}", is_open=True)]


def span_of(row: n.Row) -> str:
    return f"{row.low}+" if row.high is None else str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


def _statement(writer: Writer, statement: n.Statement) -> list[Clause]:
    match statement:
        case n.Say() | n.Expect() | n.Broken() | n.Let():
            return []
        case n.Do():
            return _call(writer, statement.call) if isinstance(statement.call, n.Call) else []
        case n.Assign():
            return [_assignment(writer, statement)]
        case n.If():
            return _if(writer, statement)
        case n.For():
            return _for(writer, statement)
        case n.While():
            return under(f"as long as {conditions.holds(writer, statement.condition)}", block(writer, statement.body))
        case n.Repeat():
            return _repeat(writer, statement)
        case n.Jump():
            return [
                Clause({"break": "stop", "continue": "skip to the next", "cancel": "cancel it"}[statement.word], True)
            ]
        case n.Return():
            return [Clause(f"the result is {values.term(writer, statement.value)}" if statement.value else "stop")]
        case n.Leave():
            return [Clause(f"the {english.spaced(n.last_name(statement.procedure).name)} ends at once")]
        case n.Exit():
            return [_exit(writer, statement)]
        case n.Put():
            things, pile = values.term(writer, statement.things), values.term(writer, statement.pile)
            if pile.group and pile.group.which.startswith("you have "):
                return [Clause(f"put {things} {pile.group.which.removeprefix('you have ')}", True)]
            return [Clause(f"put {things} {'on top of' if statement.on_top else 'into'} {pile}", True)]
        case n.Table():
            return _table(writer, statement)
        case n.Ask():
            return _ask(writer, statement)
        case n.Until():
            return rules.until(writer, statement)
        case n.Hook():
            return rules.hook(writer, statement, alone=True)
        case _:
            assert_never(statement)


def _by_chance_or_choice(writer: Writer, value: n.Expr) -> bool:
    """Whether saying it twice would mean doing it twice."""
    for node in n.walk(value):
        callee = writer.callee(node)
        if isinstance(node, n.Dice | n.New) or (isinstance(callee, Procedure) and not callee.pure):
            return True
        if callee and callee.name in ("pick", "random", "may", "ask_text"):
            return True
    return False


def _let(writer: Writer, name: str, value: n.Expr, rest: n.Block) -> tuple[Writer, list[Clause]]:
    """A local is mostly not worth a sentence: its value is said where it is used."""
    term, kind = values.term(writer, value), writer.type(value)
    rest = tuple(statement for statement in rest if not isinstance(statement, n.Say))
    changes = [node for node in n.walk(*rest) if isinstance(node, n.Assign) and node.target.span.text == name]
    eventful = _by_chance_or_choice(writer, value)
    if changes:
        writer.gap(changes[0], f"`{name}` is worked out step by step")
    elif term.number is not None or term is YOU or not (eventful or uses(name, *rest[1:])):
        return writer.given({name: term}), []
    elif uses(name, *rest) == 1 and isinstance(rest[0], n.Do | n.Put | n.Assign) and uses(name, rest[0]):
        return writer.given({name: term}), []
    callee, own_name = writer.callee(value), f"the {english.spaced(name)}"
    rolled = any(isinstance(node, n.Dice) for node in n.walk(value)) and kind is NUMBER
    short = "the roll" if rolled else f"that {noun_for(kind)}" if isinstance(kind, Kind) and eventful else own_name
    if changes or any(other.head == short for other in writer.locals.values()):
        return writer.given({name: Term(own_name)}), [Clause(f"{own_name} is {term}")]
    if isinstance(value, n.Call) and callee and callee.name == "pick" and (given := writer.arguments(value)):
        items = values.group(writer, given[1])
        short = f"that {items.noun.split()[-1]}" if isinstance(kind, Kind) else own_name
        said = spoken(Clause(f"{conditions.chooser(writer, given[0]).does('choose')} {items.one()}"))
    elif short == own_name:
        said = Clause(f"{own_name} is {term}")
    else:
        said = Clause(f"{'roll' if rolled else 'take'} {term}", True)
    return writer.given({name: Term(short)}), [said]


def spoken(clause: Clause) -> Clause:
    """Cards give orders: `draw a card`, not `you draw a card`."""
    you, _, rest = clause.text.partition(" ")
    if you == "you" and rest.partition(" ")[0] not in ("are", "have", "may", "can", "must", "win", ""):
        return replace(clause, text=rest, is_order=True)
    return clause


def _call(writer: Writer, call: n.Call) -> list[Clause]:
    callee, given = writer.callee(call), writer.arguments(call)
    if callee is writer.program.prelude.roll:
        return [Clause(f"roll {values.term(writer, call)}", True)]
    if isinstance(callee, Procedure):
        if callee.phrase:
            return [spoken(phrases.of_call(writer, call, callee))]
        return _written_out(writer, call, callee)
    if not callee or not given or callee.name not in ("shuffle", "remove", "forget"):
        return []
    if callee.name == "forget":
        return [Clause(f"all effects that began in this {english.spaced(given[0].span.text)} end")]
    what = values.term(writer, given[0])
    return [Clause(f"shuffle {what}" if callee.name == "shuffle" else f"set {what} aside", True)]


def _written_out(writer: Writer, call: n.Call, callee: Procedure) -> list[Clause]:
    """A procedure without a phrase is told by what it does, or failing that by its name."""
    if len(callee.routines) != 1 or callee.rows or callee.watchers and not callee.routines[0].body:
        words = phrases.by_name(writer, call, callee)
        if callee.owner and isinstance(call.callee, n.Dot):
            words = f"use {values.term(writer, call.callee.owner).owns(words)}"
        return [Clause(words, True)]
    body, gaps, steps = callee.routines[0].body, len(writer.effort.gaps), writer.effort.steps
    if callee not in writer.inside:
        terms, clauses = phrases.arguments(writer, call, callee), []
        for position, value in writer.arguments(call).items():
            name = callee.parameters[position].name
            if _by_chance_or_choice(writer, value) and uses(name, *body) > 1:
                inner, said = _let(writer, name, value, body)
                terms[name], clauses = inner.locals[name], clauses + said
        try:
            clauses += block(replace(writer, locals=terms, units={}, inside=(*writer.inside, callee)), body)
            if len(writer.effort.gaps) == gaps:
                return clauses
        except TooInvolved:
            if writer.inside:
                raise
            writer.effort.steps = steps + (writer.effort.steps - steps) // 2
    del writer.effort.gaps[gaps:]
    writer.gap(call, f"`{callee.name}` has no quoted phrase")
    return [Clause(phrases.by_name(writer, call, callee), True)]


def _assignment(writer: Writer, change: n.Assign) -> Clause:
    target, sign = change.target, change.operator
    field, kind = writer.program.meaning(target), writer.type(target)
    owner = values.term(writer, target.owner) if isinstance(target, n.Dot) and getattr(field, "owner", None) else None
    value = values.term(writer, change.value)
    if isinstance(target, n.Name) and target.name in writer.units:
        return _redirection(writer, target.name, sign, value, kind is NUMBER)
    if isinstance(field, Field) and kind is FLAG and isinstance(change.value, n.Constant):
        words = conditions.state(owner, label(field), bool(change.value.value))
        return Clause(words.replace(" not ", " no longer ", 1) if " is " in words or " are " in words else words)
    if isinstance(field, Field) and kind is NUMBER and sign in ("+=", "-=") and (value.number or 0) >= 0:
        return spoken(Clause(f"{(owner or YOU).does('gain' if sign == '+=' else 'lose')} {value.of(label(field))}"))
    place = values.term(writer, target)
    if isinstance(kind, ListOf) and sign != "=":
        return Clause(f"add {value} to {place}" if sign == "+=" else f"take {value} out of {place}", True)
    if sign == "*=" and value.number == 2:
        return Clause(f"double {place}", True)
    verb = {"=": "set {} to {}", "+=": "raise {} by {}", "-=": "lower {} by {}", "*=": "multiply {} by {}"}[sign]
    return Clause(verb.format(place, value), True)


def _redirection(writer: Writer, name: str, sign: str, value: Term, is_number: bool) -> Clause:
    """A hook changes a parameter or the result."""
    unit = writer.units[name]
    what = f"the {unit or english.spaced(name)}"
    if sign == "=":
        return Clause(f"{what} becomes {value}" if is_number else f"{value.does('become')} {what} instead")
    if sign == "*=":
        return Clause(f"double {what}" if value.number == 2 else f"multiply {what} by {value}", True)
    return Clause(f"add {value} to {what}" if sign == "+=" else f"reduce {what} by {value}", True)


def _if(writer: Writer, choice: n.If) -> list[Clause]:
    clauses: list[Clause] = []
    bodies = [block(writer, body) for _, body in choice.branches]
    otherwise = block(writer, choice.otherwise or ())
    if len(bodies) == 1 and not bodies[0]:
        return under(f"if {conditions.holds(writer, choice.branches[0][0], False)}", otherwise) if otherwise else []
    if not any(bodies) and not otherwise:
        return []
    for (test, _), deeds in zip(choice.branches, bodies, strict=True):
        if clauses:
            clauses += under(f"otherwise, if {conditions.holds(writer, test)}", deeds or [Clause("nothing happens")])
        else:
            clauses = _first_branch(writer, test, deeds or [Clause("nothing happens")], bool(otherwise or bodies[1:]))
    return clauses + under("otherwise", otherwise)


def _first_branch(writer: Writer, test: n.Expr, deeds: list[Clause], has_more: bool) -> list[Clause]:
    callee = writer.callee(test)
    if isinstance(test, n.Call) and callee and callee.name == "may" and (given := writer.arguments(test)):
        who = conditions.chooser(writer, given[0])
        if who is YOU and deeds[0].is_order and not deeds[0].is_open:
            if len(deeds) == 2 and deeds[1].is_order and not has_more:
                return [Clause(f"you may {deeds[0].text} to {deeds[1].text}", is_open=True)]
            return [Clause(f"you may {deeds[0].text}", is_open=True), *under("if you do", deeds[1:])]
        return under(f"if {who.does('wish')}", deeds)
    if isinstance(test, n.Call) and isinstance(callee, Procedure) and callee.phrase and not callee.pure:
        return [spoken(phrases.of_call(writer, test, callee)), *under("on a success", deeds)]
    words = conditions.holds(writer, test)
    # Whether something was there to be chosen goes without saying.
    if words.startswith("that ") and words.endswith(" exists") and len(words.split()) == 3 and not has_more:
        return deeds
    return under(f"if {words}", deeds)


def _for(writer: Writer, loop: n.For) -> list[Clause]:
    name = loop.each.name.name
    items = values.sieved(writer, values.group(writer, loop.each.items), loop.each, loop.condition)
    body = [statement for statement in loop.body if not isinstance(statement, n.Say)]
    if len(body) == 1 and isinstance(body[0], n.Do | n.Assign | n.Put) and uses(name, *body) == 1:
        return block(writer.given({name: Term(items.one("each"))}), loop.body)
    inner = writer.given({name: Term(f"that {items.noun.split()[-1]}")})
    return under(f"for {items.one('each')}", block(inner, loop.body))


def _repeat(writer: Writer, loop: n.Repeat) -> list[Clause]:
    deeds = block(writer, loop.body)
    if loop.times is None:
        return under("again and again", deeds)
    count = values.term(writer, loop.times)
    often = f"{({'1': 'once', '2': 'twice'})[count.head]} {count.tail}".strip() if count.head in ("1", "2") else ""
    if not often or count.loose:
        often = f"as many times as {count}" if count.of("times").startswith("times") else count.of("times")
    if len(deeds) == 1 and not deeds[0].is_open:
        return [replace(deeds[0], text=f"{deeds[0].text}, {often}")]
    return [Clause(f"do this {often}: {joined(deeds)}", True, True)] if deeds else []


def _exit(writer: Writer, leaving: n.Exit) -> Clause:
    target = values.term(writer, leaving.target) if leaving.target else None
    if leaving.word in ("go", "retry"):
        return Clause(f"go on with “{target}”" if leaving.word == "go" else f"start again from “{target}”", True)
    return Clause(f"{target.does('win')} the game" if target else f"the game is {english.participle(leaving.word)}")


def _table(writer: Writer, table: n.Table) -> list[Clause]:
    rows = [(span_of(row), block(writer, row.body)) for row in table.rows if isinstance(row, n.Row)]
    if not any(deeds for _, deeds in rows):
        return []
    verb = "roll" if _by_chance_or_choice(writer, table.value) else "look at"
    told = [clause for span, deeds in rows for clause in under(f"on {span}", deeds)]
    return [Clause(f"{verb} {values.term(writer, table.value)}", True), *told]


def _ask(writer: Writer, ask: n.Ask) -> list[Clause]:
    choices, matters = [], False
    for option in ask.options:
        if isinstance(option, n.Option):
            inner = writer
            for loop in option.loops:
                inner = inner.given({loop.name.name: Term(values.group(inner, loop.items).one())})
            deeds = block(inner, option.body)
            matters = matters or bool(deeds)
            limits = [f"if {conditions.holds(inner, option.condition)}"] if option.condition else []
            limits += ["only once"] if option.once else []
            choices.append((joined(deeds) if deeds else "do nothing") + (f" ({', '.join(limits)})" if limits else ""))
    lead = spoken(Clause(f"{conditions.chooser(writer, ask.who).does('choose')} one"))
    return [replace(lead, text=f"{lead.text}: {'; or '.join(choices)}", is_open=True)] if matters else []
