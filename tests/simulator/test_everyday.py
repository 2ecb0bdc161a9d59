from collections import Counter
from random import Random

from referee import Game
from referee.events import Play
from simulator.everyday import Everyday
from simulator.gestures import Manners
from simulator.scripts import any_hand
from simulator.shoots import Shoot, takes


def performed(seed):
    rng = Random(seed)
    table = Everyday(Game.start(list("ABCDE"), 3, 50), Manners(ritual=True), rng)
    table.perform(any_hand(table.game, rng))
    return table


def test_a_resting_hand_is_never_also_at_work():
    rested = 0
    for actors in (performed(seed).actors for seed in range(12)):
        for resting in (actor for actor in actors if actor.resting):
            rested += 1
            for other in (a for a in actors if a.shoulder and a is not resting):
                if (other.seat, other.flare) == (resting.seat, resting.flare):
                    assert other.leaves <= resting.times[0] or resting.leaves <= other.times[0]
    assert rested > 20


def test_time_runs_forwards_and_cards_come_to_rest_in_the_order_of_play():
    for table in map(performed, range(12)):
        assert all(actor.times == sorted(actor.times) for actor in table.actors if actor.resting)
        rests = [time for time, _ in table.rests]
        assert rests == sorted(rests)


def test_some_players_use_both_hands():
    hands = [{(a.seat, a.flare) for a in performed(seed).actors if a.shoulder} for seed in range(6)]
    assert {n for one in hands for n in Counter(seat for seat, _ in one).values()} == {1, 2}


def test_a_camera_that_starts_late_films_only_the_plays_that_the_table_does_not_tell():
    shoots = (Shoot(seed, everyday=True, hands=1, size=(320, 180)) for seed in range(40))
    take = next(take for shoot in shoots if (take := next(takes(shoot))).told > 1)
    untold = [event for event in take.events[take.told :] if isinstance(event, Play)]
    assert [play for _, play in take.rests] == untold
    assert take.truth.turned_up_at < next(take.frames)[0] < take.rests[0][0]


def test_a_shoot_can_keep_everybody_in():
    hands = [take.game.hand for take in takes(Shoot(4, hands=3, everyday=True, everybody=True))]
    assert [len(hand.players) for hand in hands] == [7, 7, 7]
