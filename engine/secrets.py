"""A game as one seat might imagine it: all that the seat sees is as it is, and all else is dealt out afresh.

What comes out follows from what the seat sees and from the luck given, never from where the unseen things really lie.
"""

from advc.dsl.program import Program
from advc.dsl.symbols import Kind, Pile
from advc.dsl.types import ListOf, MapOf, PileOf, Type
from advc.dsl.values import Value
from advc.engine import fields, hooks, piles
from advc.engine.frames import CODE, INPUTS, Frame
from advc.engine.layout import GROUPS, HOLDER, LIVE, PLACE, Place
from advc.engine.machine import Machine
from advc.engine.roster import changing
from advc.engine.things import every


def imagined(machine: Machine, seat: int | None, luck: int) -> Machine:
    """A fork with that luck, for a seat or, with None, for the whole table. The open question's offers stay."""
    guarded = _guarded_places(machine)
    twin = machine.fork()
    twin.luck, twin.real_dice, twin.stops_at_retry = luck, False, True
    twin.steps = twin.runtime.step_limit
    if guarded and (closed := _closed_places(twin, seat, guarded)):
        unseen = _unseen(twin, closed)
        _deal(twin, closed, unseen)
        _Blurring(twin, unseen).everything()
    return twin


def guarded_piles(program: Program) -> list[Pile]:
    """Those that are hidden or private."""
    found = program.cache.get("guarded piles")
    if not isinstance(found, list):
        narrowest = (program.prelude.player, program.prelude.square, *program.kinds, *program.things)
        kinds = dict.fromkeys(parent for kind in narrowest for parent in kind.lineage)
        members = [*program.globals, *(member for kind in kinds for member in kind.members.values())]
        found = [it for it in members if isinstance(it, Pile) and (it.hidden or it.private)]
        program.cache["guarded piles"] = found
    return found


def shuffle_hidden(machine: Machine) -> None:
    """Shuffles each hidden pile, so that playing many games teaches nothing of an order that never changes."""
    for place in _guarded_places(machine):
        if place.pile.hidden:
            machine.cells[place.cell] = tuple(_shuffled(machine, list(machine.cells[place.cell])))


def _guarded_places(machine: Machine) -> list[Place]:
    """The hidden and private piles that are not empty."""
    cells, layout = machine.cells, machine.runtime.layout
    found = []
    for pile in guarded_piles(layout.program):
        cell, owner = layout.cell(pile), pile.owner
        if not owner:
            found += [Place(cell, None, pile)] if cells[cell] else []
            continue
        for holder in every(machine, owner.proper, layout.cell(owner.proper)):
            if owner in cells[holder].kinds and cells[holder + cell]:
                found.append(Place(holder + cell, holder, pile))
    return found


def _closed_places(machine: Machine, seat: int | None, guarded: list[Place]) -> list[Place]:
    """The piles whose size the seat sees, but not their contents."""
    cells = machine.cells

    def is_closed(place: Place) -> bool:
        if place.pile.hidden or not place.pile.private:
            return place.pile.hidden
        assert place.pile.span
        return seat is None or machine.seat(fields.player_of(machine, place.holder, place.pile.span)) != seat

    def is_in_sight(holder: int | None) -> bool:
        while holder and (place := cells[holder + PLACE]):
            if is_closed(place):
                return False
            holder = place.holder
        return True

    return [it for it in guarded if is_closed(it) and is_in_sight(it.holder)]


def _unseen(machine: Machine, closed: list[Place]) -> list[int]:
    """What lies in those piles, at any depth. Oldest first, which says nothing of where it lies."""
    cells = machine.cells
    things = [thing for place in closed for thing in cells[place.cell]]
    for thing in things:
        for offset, _ in cells[thing].piles:
            things += cells[thing + offset]
    return sorted(things)


def _shuffled(machine: Machine, things: list[int]) -> list[int]:
    # One draw serves for several swaps, since drawing is most of the cost.
    spare = room = 0
    for last in range(len(things) - 1, 0, -1):
        if room < last << 16:
            room = 1 << 64
            spare = machine.chance(room)
        spare, other = divmod(spare, last + 1)
        room //= last + 1
        things[last], things[other] = things[other], things[last]
    return things


def _deal(machine: Machine, closed: list[Place], unseen: list[int]) -> None:
    cells = machine.cells
    left, dealt = _shuffled(machine, unseen[:]), []
    for thing in unseen:
        for offset, _ in cells[thing].piles:
            cells[thing + offset] = ()
    # A wide pile that was served first could take the only things that fit a narrow one.
    for place in sorted(closed, key=lambda place: -len(place.pile.kind.lineage) if place.pile.kind else 0):
        kind, size, holder = place.pile.kind, len(cells[place.cell]), place.holder
        things, passed = [], []
        while size:
            thing = left.pop()
            if kind in cells[thing].kinds:
                things.append(thing)
                cells[thing + PLACE], cells[thing + HOLDER] = place, holder
                size -= 1
            else:
                passed.append(thing)
        cells[place.cell] = tuple(things)
        dealt += things
        if passed:
            left = _shuffled(machine, left + passed)
    if left:
        _tuck_away(machine, left, dealt)
    for thing in dealt:
        place = cells[thing + PLACE]
        if cells[thing].rules or cells[thing + LIVE] or (place and place.pile.active):
            piles.refresh(machine, thing)


def _tuck_away(machine: Machine, left: list[int], dealt: list[int]) -> None:
    """What is left over lay inside unseen things, where even the sizes of piles are secret."""
    cells = machine.cells
    places = [Place(thing + offset, thing, pile) for thing in dealt for offset, pile in cells[thing].piles]
    for thing in sorted(left, key=lambda thing: not cells[thing].piles):
        cells[thing + PLACE] = cells[thing + HOLDER] = None
        if fitting := [place for place in places if place.pile.kind in cells[thing].kinds]:
            place = fitting[machine.chance(len(fitting))]
            cells[place.cell] += (thing,)
            cells[thing + PLACE], cells[thing + HOLDER] = place, place.holder
        places += [Place(thing + offset, thing, pile) for offset, pile in cells[thing].piles]
        dealt.append(thing)


class _Blurring:
    """Points each local that holds an unseen thing at any unseen thing of its kind.

    Each gets a draw of its own. If locals followed the deal, `guess == first(deck)` would come out as it really does.
    """

    def __init__(self, machine: Machine, unseen: list[int]) -> None:
        self._machine, self._unseen, self._is_unseen = machine, unseen, set(unseen)
        self._swaps: dict[int, int] = {}
        """For the local at hand, so that a list keeps its items apart."""

    def everything(self) -> None:
        machine = self._machine
        for frame in machine.stack:
            if code := frame[CODE]:
                for slot, of in enumerate(code.types):
                    if of is not None and frame[slot]:
                        frame[slot] = self._local(frame[slot], of)
            else:
                self._call(frame)
        for _, placed in machine.cells[GROUPS].entries.values():
            for cell, key in placed:
                entry = machine.cells[cell].entries.get(key)
                if entry and (blurred := self._temporary(entry)) != entry:
                    changing(machine, cell)[key] = blurred

    def _call(self, call: Frame) -> None:
        procedure = call[hooks.WATCH].procedure
        pairs = zip(call[hooks.ARGUMENTS], procedure.parameters, strict=True)
        call[hooks.ARGUMENTS] = tuple([self._local(value, parameter.type) for value, parameter in pairs])
        call[hooks.RESULT] = self._local(call[hooks.RESULT], procedure.result)
        call[hooks.HOOKS], call[hooks.TURN] = self._heard(call[hooks.HOOKS][call[hooks.TURN] :]), 0
        call[hooks.LISTENING] = self._heard(call[hooks.LISTENING])

    def _heard(self, entries: tuple[Value, ...]) -> tuple[Value, ...]:
        """Which unseen things wait to hear of a call would give away where they lay."""
        return entries and tuple(
            [
                self._temporary(entry) if entry[1].temporary else entry
                for entry in entries
                if entry[1].temporary or self._is_unseen.isdisjoint(entry[2])
            ]
        )

    def _temporary(self, entry: Value) -> Value:
        key, rule, inputs = entry
        pairs = zip(inputs, rule.code.ready().types[INPUTS:], strict=False)
        return key, rule, tuple([self._local(value, of) for value, of in pairs])

    def _local(self, value: Value, of: Type | None) -> Value:
        if type(value) is int and value not in self._is_unseen:
            return value
        self._swaps = {}
        return self._value(value, of)

    def _value(self, value: Value, of: Type | None) -> Value:
        if not value:
            return value
        if isinstance(of, Kind):
            return self._thing(value, of) if value in self._is_unseen else value
        if isinstance(of, PileOf) and isinstance(value, Place):
            if value.holder not in self._is_unseen or not value.pile.owner:
                return value
            holder = self._thing(value.holder, value.pile.owner)
            return Place(value.cell - value.holder + holder, holder, value.pile)
        if isinstance(of, ListOf | PileOf):
            item = of.item if isinstance(of, ListOf) else of.kind
            if isinstance(item, Kind) and self._is_unseen.isdisjoint(value):
                return value
            return tuple([self._value(it, item) for it in value])
        if isinstance(of, MapOf):
            return type(value)({self._value(key, of.key): self._value(it, of.value) for key, it in value.items()})
        return value

    def _thing(self, thing: int, kind: Kind) -> int:
        if thing not in self._swaps:
            cells, taken = self._machine.cells, set(self._swaps.values())
            fitting = [other for other in self._unseen if kind in cells[other].kinds and other not in taken]
            self._swaps[thing] = fitting[self._machine.chance(len(fitting))] if fitting else thing
        return self._swaps[thing]
