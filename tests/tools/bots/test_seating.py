import pytest

from advc.dsl import load
from advc.engine import Game
from advc.tools.bots import Bots
from advc.tools.simulation.runs import Run


def to_the_end(game, bots):
    while answer := bots.answer(game):
        game.answer(answer, by_bot=True)
    return game


@pytest.mark.parametrize("adventure", ["goat_ferry", "carpet_fringes"])
def test_bots_at_a_game_play_just_as_in_a_simulation(played, monkeypatch, adventure):
    monkeypatch.setattr("advc.tools.bots.learned._GAMES", 5)
    names = ("greedy", "learned")
    tally = played(adventure, *names, games=1, seed=3, max_decisions=10_000)
    game, bots = Game(load(adventure), 2, Run(seed=3).seed_of(0)), Bots()
    game.bots = dict(enumerate(names, 1))
    while game.choosing_options:
        game.answer(bots.answer(game), by_bot=True)
    options = game.count
    while not game.machine.retries and (answer := bots.answer(game)):
        game.answer(answer, by_bot=True)
    assert (game.count - options, game.winners) == (tally.decisions, sorted(tally.wins_by_seat))


def test_thinking_leaves_the_games_luck_alone():
    program = load("goat_ferry")
    game = Game(program, 2, seed=1)
    game.bots = {1: "greedy", 2: "greedy"}
    to_the_end(game, Bots())
    again = Game(program, 2, seed=1)
    assert again.replay(game.moves) == game.count
    assert (again.events, again.machine.luck) == (game.events, game.machine.luck)


def test_a_bot_leaves_people_their_questions_and_the_tables(program_of):
    game = Game(
        program_of("""
            adventure two "Two":
                players = 2
            scene start:
                may(none, "All ready?")
                for player in players: may(player, "You too?")
                win
        """)
    )
    game.bots, bots, asked = {2: "random"}, Bots(), []
    while game.question:
        asked.append(bots.answer(game) is not None)
        game.answer("yes")
    assert asked == [False, False, True]


def test_after_undo_a_bot_answers_as_before():
    game, bots = Game(load("goat_ferry"), 2, seed=4), Bots()
    game.bots = {2: "greedy"}
    replies = set()
    for _ in range(15):
        game.answer("stop")
        replies.add(tuple(to_the_end(game, bots).moves))
        game.undo()
    assert len(replies) == 1
