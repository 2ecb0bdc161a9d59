"""Players who take random decisions and play random legal cards, or break a rule on request."""

from random import Random

from referee.cards import DECK, Card
from referee.events import Deal, Event, Force, In, Play
from referee.game import Game
from referee.order import right_to


def play_hand(
    game: Game, rng: Random, breach: bool = False, everybody: bool = False
) -> list[Event]:
    """The events of one whole hand that holds exactly one violation, or none."""
    while True:
        events, broken = _attempt(game, rng, breach, everybody)
        if broken == breach:
            return events


def play_evening(game: Game, rng: Random, hands: int) -> list[Event]:
    """Every fifth hand has a breach."""
    events: list[Event] = []
    for number in range(hands):
        for event in play_hand(game, rng, breach=number % 5 == 4):
            game = game.apply(event)
            events.append(event)
    return events


def _attempt(game: Game, rng: Random, breach: bool, everybody: bool) -> tuple[list[Event], bool]:
    stock = rng.sample(DECK, len(DECK))
    deal = Deal(game.next_dealer or game.seats[-1], turn_up := stock.pop())
    held: dict[str, list[Card]] = {
        p: [stock.pop() for _ in range(game.rules.cards)] for p in game.seats
    }
    events: list[Event] = [deal]
    if (right := right_to(turn_up, game.rules)) and not everybody and rng.random() < 0.15:
        events.append(right)
        held[deal.dealer][0] = turn_up
    if not isinstance(events[-1], Force):
        count = len(game.seats) if everybody else rng.randint(2, min(5, len(game.seats)))
        events.append(In(tuple(rng.sample(game.seats, count))))
    for event in events:
        game = game.apply(event)
    plays, broken = played_out(game, held, rng, breach)
    return [*events, *plays], broken


def played_out(
    game: Game, held: dict[str, list[Card]], rng: Random, breach: bool
) -> tuple[list[Play], bool]:
    """The plays, which are taken out of `held`, and whether one broke a rule."""
    plays, broken = list[Play](), False
    while game.hand and (player := game.hand.turn):
        legal = game.hand.legal_cards(held[player])
        wrong = [card for card in held[player] if card not in legal]
        breaking = bool(breach and wrong and not broken and rng.random() < 0.3)
        card = rng.choice(wrong if breaking else legal)
        broken |= breaking
        held[player].remove(card)
        plays.append(Play(player, card))
        game = game.apply(plays[-1])
    return plays, broken
