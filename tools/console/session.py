"""One evening at the console: tells the news, shows the table, asks, and does what is typed."""

from collections.abc import Callable
from contextlib import suppress

from rich.text import Text

from advc.dsl import CheckFailed
from advc.dsl.wording import english
from advc.engine import Fault, Refused
from advc.engine.events import Ended, Said
from advc.engine.game import EarlyFault, Move, Option, Question
from advc.engine.look import Glance
from advc.tools.console import menus, questions
from advc.tools.console.close_ups import close_up
from advc.tools.console.drawing import draw_table
from advc.tools.console.hot_seat import HotSeat
from advc.tools.console.keeping import Keeper
from advc.tools.console.keyboard import Keyboard, meant, typed_number
from advc.tools.console.menus import Quit
from advc.tools.console.screen import Screen, one_line, plain, shade
from advc.tools.console.sight import Sight
from advc.tools.console.story import Remark, Story
from advc.tools.console.table import Table, set_table
from advc.tools.lines import Edited
from advc.tools.messages import render, wants_colour
from advc.tools.sitting import BROKEN_EDIT, Sitting
from advc.tools.streams import harmless

HELP = {
    "1, 2, 3 …": "take that option; its first words will do too",
    "Enter": "take the option marked [Enter]",
    "look": "show the table and the question again",
    "look NAME": "all about one thing or pile, such as one on the table or on offer",
    "undo [N]": "take back the last answer, or the last N",
    "save [NAME]": "save the game; it is also saved by itself after every answer",
    "quit": "leave; `advc play` then offers to continue",
}
_LEAST_NEWS = 3
"""Lines that should stay in sight above the table."""
_LONG_RUN = 200
"""So many items of news are told, even if the bots have not finished."""


class _Moved(Exception):
    """The game is no longer at the question that was being put."""


def play(sitting: Sitting) -> None:
    screen, wishes = Screen(), sitting.wishes
    keyboard = Keyboard(screen, sitting.edited if wishes.watch else None)
    with suppress(EOFError, KeyboardInterrupt, Quit):
        if not (wishes.target or wishes.save):
            menus.choose_game(screen, keyboard, wishes)
        while not _begun(sitting, screen, keyboard):
            with suppress(Edited):
                while keyboard.read().casefold() not in ("quit", "exit", "q"):
                    screen.say("Mend the file and save it, or type `quit`.")
                raise Quit
        _Session(sitting, screen, keyboard).run()


def _begun(sitting: Sitting, screen: Screen, keyboard: Keyboard) -> bool:
    try:
        sitting.begin(lambda allowed: menus.choose_players(screen, keyboard, allowed))
    except Edited:
        return _begun(sitting, screen, keyboard)
    except (CheckFailed, Fault) as error:
        if isinstance(error, EarlyFault):
            public = [event for event in error.events if not (isinstance(event, Said) and event.to)]
            news = [Remark(f"Seed {sitting.seed}."), *public]
            screen.show([*Story(screen, sitting.players, "Player {}".format).lines(news), Text()])
        if not sitting.wishes.watch:
            raise
        _explain(screen, error)
        screen.say("The game starts once this is mended and saved.", "bold")
        return False
    return True


def _explain(screen: Screen, error: Exception) -> None:
    screen.gap()
    found = error.errors if isinstance(error, CheckFailed) else [error.diagnostic] if isinstance(error, Fault) else []
    for text in [render(diagnostic, wants_colour()) for diagnostic in found] or [f"error: {harmless(str(error))}"]:
        screen.put(text + "\n\n")


class _Session:
    def __init__(self, sitting: Sitting, screen: Screen, keyboard: Keyboard) -> None:
        self.sitting, self.screen, self.keyboard = sitting, screen, keyboard
        story = Story(screen, sitting.players, self._name)
        self.seat = HotSeat(sitting, screen, story, self._wait if keyboard.is_terminal else None)
        self.keeper, self.pacing = Keeper(sitting), questions.Pacing(screen)
        self.asking: list[Text] = []
        """The lines that put the open question."""
        self.is_stuck = False
        """Whether a bot's answer has met a fault, under `--watch`."""
        self.reported: set[object] = set()

    def run(self) -> None:
        game, adventure = self.sitting.game, self.sitting.game.program.adventure
        assert adventure
        players = f"{game.players} player{'s' * (game.players > 1)}"
        self._remark(adventure.title, "bold")
        self._remark(f"{players}, seed {game.seed}. Type `help` at any prompt.")
        if self.sitting.wishes.save:
            self._remark(self._replayed() or "The game goes on from where it was saved.", "green")
        self.seat.news += game.events
        try:
            while self._step():
                pass
        except (EOFError, KeyboardInterrupt, Quit):
            self.keeper.autosave()
            if self.seat.holder and self.keyboard.is_terminal:
                self.screen.clear()
            self.screen.put(harmless(self.keeper.farewell() or "Goodbye.") + "\n")

    def _step(self) -> bool:
        """Gives whether there is more to play."""
        try:
            move = self._bot_move() or self._typed_move()
            if move:
                self._make(move)
            return bool(move)
        except Edited:
            self._reload()
        except _Moved:
            pass
        return True

    def _keep(self) -> None:
        if failure := self.keeper.autosave():
            self._remark(failure, "red")

    def _make(self, move: Move) -> None:
        try:
            self.sitting.play(move)
        except Fault as fault:
            self.seat.news += [event for event in self.sitting.game.events if not isinstance(event, Ended)]
            self.screen.show([*self.seat.turn_to(self.seat.holder), Text()])
            if not self.sitting.wishes.watch:
                raise
            _explain(self.screen, fault)
            self._remark("The question stands. Mend the file and save it, or answer otherwise.", "bold")
            self.is_stuck = move.by_bot
        else:
            self.is_stuck = False
            self.seat.news += self.sitting.game.events
            if not move.by_bot:
                self._keep()

    def _bot_move(self) -> Move | None:
        question = self.sitting.game.question
        if not question or self.is_stuck or not self.sitting.is_for_a_bot:
            return None
        if not self.sitting.people or len(self.seat.news) > _LONG_RUN:
            self.screen.show(self.seat.turn_to(None))
        answer = self.sitting.bot_answer()
        assert answer is not None
        if (len(question.options) > 1 or question.free) and not self.seat.has_secrets(question.player):
            label = next((option.label for option in question.options if option.id == answer), answer)
            self._remark(f"{self._name(question.player) if question.player else 'The table'} (bot) chooses: {label}")
        return Move(answer, by_bot=True)

    def _typed_move(self) -> Move | None:
        game = self.sitting.game
        self._keep()
        if game.question:
            return Move(self._answer(game.question))
        if game.die:
            return Move(self._die(game.die))
        return self._after_the_end()

    def _answer(self, question: Question) -> str:
        game, screen = self.sitting.game, self.screen
        news = self.seat.turn_to(question.player)
        sight, seat = self.seat.sight(), self._viewer()
        table = set_table(sight, seat)
        shown = bool(table) and self.pacing.wants(game, table, seat, len(news) + len(question.options) + 3)
        on_table = (table if shown else self.pacing.table).things
        details = questions.described(game, sight, on_table, shown)
        self.asking = questions.question_lines(screen, question, self._addressed(question.player), details)
        if shown:
            self._show_table(table, sight, news)
        else:
            screen.show([*news, Text(), *self.asking])
        return self._chosen(question)

    def _show_table(self, table: Table, sight: Sight, news: list[Text]) -> None:
        """What has just happened comes first, unless the table would push all of it off the screen."""
        screen, game = self.screen, self.sitting.game
        lines = draw_table(screen, game.program, table) + self._gaps(sight)
        spare = (screen.height or len(news) + len(lines) + len(self.asking) + 9) - len(lines) - len(self.asking) - 2
        told = len([line for before, line in zip([Text(), *news], news, strict=False) if line or before])
        if told <= spare or spare > _LEAST_NEWS:
            screen.show([*news, Text()])
            self.pacing.note(game, table, self._viewer())
            above = [plain(f"(Scroll up for {told - spare + 1} more lines of what happened.)", "dim")] * (told > spare)
            screen.show([*lines, *above, *self.asking])
        else:
            screen.gap()
            self.pacing.note(game, table, self._viewer())
            screen.show([*lines, *news, Text(), *self.asking])

    def _gaps(self, sight: Sight) -> list[Text]:
        """A formula that fails leaves a gap on the table, and its author should hear of it once."""
        new = [(member, fault) for member, fault in sight.faults.items() if member not in self.reported]
        self.reported.update(sight.faults)
        notes = [plain(f"(`{member.name}` cannot be shown: {fault})", "red") for member, fault in new]
        return [line for note in notes for line in self.screen.wrapped(note)]

    def _chosen(self, question: Question) -> str:
        options = question.options
        while True:
            line = self._line(literal=question.free)
            if question.free:
                is_quoted = len(line) > 1 and line[0] == line[-1] == '"'
                try:
                    return self.sitting.game.accepted(line[1:-1] if is_quoted else line)
                except Refused as refusal:
                    self.screen.say(english.sentence(str(refusal)))
                    continue
            found = meant(line, options)
            if not line and (default := questions.default_of(question)) is not None:
                return default
            if len(found) == 1:
                return options[found[0]].id
            if found:
                self.screen.say(f"That could be {english.listed([str(at + 1) for at in found[:20]], 'or')}. Which?")
            else:
                numbers = f"a number from 1 to {len(options)}" if len(options) > 1 else "1"
                self.screen.say(f"{f'“{line[:40]}” is not on offer. ' if line else ''}Type {numbers}, or `help`.")

    def _die(self, sides: int) -> int:
        self.asking = self.screen.wrapped(plain(f"Roll a d{sides}. What does it show? ", "bold") + f"(1 to {sides})")
        self.screen.show([*self.seat.turn_to(self.seat.holder), *self.asking])
        while not 1 <= (value := typed_number(self._line()) or 0) <= sides:
            self.screen.say(f"Type a number from 1 to {sides}, or `help`.")
        return value

    def _after_the_end(self) -> Move | None:
        game, screen = self.sitting.game, self.screen
        news = self.seat.turn_to(None)
        table = set_table(self.seat.sight(), None)
        if table.boards:
            screen.show([Text(), *draw_table(screen, game.program, table)])
        screen.show([*news, Text()])
        sequel = game.machine.adventure.next if game.ending and game.ending.next and game.machine.adventure else None
        if sequel and self.sitting.people:
            options = (Option("next", f"Go on to {sequel.title}"), Option("stop", "Stop here for today"))
            question = Question(None, "The story goes on.", options, "next", False)
            self.asking = questions.question_lines(screen, question, Text())
            screen.show(self.asking)
            if self._chosen(question) == "stop":
                raise Quit
            return Move(None)
        while self.sitting.wishes.watch:
            self._wait("Edit a file to play it again, or type `undo` or `quit`.")
        return None

    def _wait(self, words: str) -> None:
        self.asking = self.screen.wrapped(plain(words, "bold magenta"))
        self.screen.show([Text(), *self.asking])
        self._line()

    def _line(self, literal: bool = False) -> str:
        """The next that is no command. With `literal`, words after `help`, `undo` or `quit` make it an answer."""
        commands: dict[str, Callable[[str], None]] = {
            "help": self._help, "?": self._help, "look": self._look, "save": self._save, "undo": self._undo,
            "quit": self._quit, "exit": self._quit, "q": self._quit,
        }  # fmt: skip
        while True:
            line = self.keyboard.read()
            word, rest = [*line.split(maxsplit=1), "", ""][:2]
            word = word.casefold()
            question = self.sitting.game.question
            # "Look under the bed" and "Help the miller" may well be options.
            is_option = bool(rest and question and not literal and len(meant(line, question.options)) == 1)
            is_answer = (literal and word in ("?", "q", "exit")) or (rest and word not in ("look", "save", "undo"))
            if word not in commands or is_option or is_answer:
                return line
            commands[word](rest)
            self.screen.show([Text(), *self.asking])

    def _help(self, _: str) -> None:
        room = max(map(len, HELP)) + 2
        for command, about in HELP.items():
            self.screen.show(self.screen.hanging(plain(f"  {command:{room}}", "bold"), plain(about)))
        if (question := self.sitting.game.question) and question.free:
            self.screen.say('To answer with one of these words, put it in quotes: "look out".')

    def _look(self, name: str) -> None:
        game, sight = self.sitting.game, self.seat.sight()
        table = set_table(sight, self._viewer())
        if name:
            asked = game.question.player if game.question else None
            is_open = asked is None or asked in sight.seats or not self.seat.has_secrets(asked)
            about = questions.offered(game, sight) if is_open else []
            things = about[at - 1] if (at := typed_number(name) or 0) and at <= len(about) else ()
            at_hand = table.things.union(*about)
            self.screen.show(close_up(self.screen, sight, sight.name(things[0]) if things else name, at_hand))
        else:
            self.screen.show(draw_table(self.screen, game.program, table) or [plain("Nothing lies on the table.")])

    def _save(self, name: str) -> None:
        for line in self.keeper.save(name):
            self.screen.put(harmless(line) + "\n")

    def _undo(self, count: str) -> None:
        try:
            self.sitting.undo(typed_number(count or "1") or 0, dice=True)
        except Refused as refusal:
            self.screen.say(english.sentence(str(refusal)))
            return
        self._start_afresh("Taken back.")
        raise _Moved

    def _quit(self, _: str) -> None:
        raise Quit

    def _reload(self) -> None:
        try:
            self.sitting.reload()
        except BROKEN_EDIT as error:
            _explain(self.screen, error)
            self._remark("The game goes on with the files as they were, until this is mended.", "bold")
        else:
            self._start_afresh(f"The files have changed. {self._replayed()}")
            self.seat.news += self.sitting.game.events

    def _start_afresh(self, words: str) -> None:
        self.seat.news, self.pacing, self.is_stuck = [], questions.Pacing(self.screen), False
        self.reported.clear()
        self._remark(words, "green")

    def _replayed(self) -> str | None:
        replay = self.sitting.replay
        if not replay:
            return None
        rest = "" if replay.fitted == replay.of else "; the next one no longer fits, so play goes on from here"
        return f"Replayed {replay.fitted} of {replay.of} answer{'s' * (replay.of != 1)} on today's files{rest}."

    def _remark(self, words: str, style: str = "dim") -> None:
        self.seat.news.append(Remark(words, style))

    def _viewer(self) -> int | None:
        """Whose own things the table shows in full."""
        question, people = self.sitting.game.question, self.sitting.people
        return (question and question.player) or (people[0] if len(people) == 1 else None)

    def _name(self, seat: int) -> str:
        look = Glance(self.sitting.game.machine)
        return look.words(look.program.prelude.name, look.players[seat - 1]) or f"Player {seat}"

    def _addressed(self, seat: int | None) -> Text:
        if self.sitting.players == 1:
            return Text()
        look = Glance(self.sitting.game.machine)
        colour = look.words(look.program.prelude.colour, look.players[seat - 1]) if seat else ""
        return one_line(f"{self._name(seat) if seat else 'All'}:", f"bold {shade(colour) or 'magenta'}") + " "
