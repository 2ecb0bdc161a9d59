"""The result that cards suggest when they are spread and not played. It is only ever a guess."""

from collections.abc import Mapping, Sequence

from referee import duties, order
from referee.cards import Card
from referee.hand import Hand


def suggested(hand: Hand, shown: Mapping[str, Sequence[Card]]) -> dict[str, int]:
    """Each leader plays their best card, and the others the least that they may.

    Whoever has shown nothing wins nothing more. With no card shown, the tricks stand as they are.
    """
    won, held = hand.tricks, {p: list(shown[p]) for p in hand.players if shown.get(p)}
    leader = hand.winners[-1] if hand.winners else hand.players[0]
    for _ in range(hand.size - len(hand.winners) if held else 0):
        # A card that the camera did not see is no reason to leave a trick to nobody.
        if turns := [p for p in order.starting_at(hand.players, leader) if held.get(p)]:
            trick: list[Card] = []
            for player in turns:
                trick.append(_chosen(hand, trick, held[player]))
                held[player].remove(trick[-1])
            leader = turns[order.winning_place(trick, hand.trumps)]
        won[leader] += 1
    return won


def _chosen(hand: Hand, trick: Sequence[Card], held: Sequence[Card]) -> Card:
    trumps, rules = hand.trumps, hand.rules
    ranked = sorted(held, key=lambda card: order.worth(card, trumps))
    if not trick:
        return ranked[-1]
    led, best = trick[0].suit_when(trumps), trick[order.winning_place(trick, trumps)]
    demands = duties.following(led, best, trumps, rules.must_beat, rules.after_ruff, rules.joker)
    return next(c for c in ranked if duties.owed_before(c, demands).keys().isdisjoint(held))
