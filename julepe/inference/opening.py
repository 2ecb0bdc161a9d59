"""What the final entries say, as the start of every hypothesis."""

from collections.abc import Mapping, Sequence

from julepe.inference.hypothesis import Move, PartialHand, Trick
from julepe.inference.observation import Observation
from julepe.inference.seats import Seats
from referee.cards import Suit
from referee.doubt import Topic
from referee.entry import Entry
from referee.evening import Evening
from referee.events import Deal, Play, Right, SetSeats


def hand_so_far(
    evening: Evening, stop: int, known: Mapping[str, Observation]
) -> PartialHand | None:
    """After the first `stop` entries."""
    if (hand := evening.games[stop].hand) is None:
        return None
    first = evening.hand_span(stop - 1).start
    plays = [evening.entries[place] for place in range(first, stop) if evening.counts(place)]
    pairs = list(zip(hand.plays, plays, strict=True))
    moves = [Move(play.player, play.card, known.get(entry.id), True) for play, entry in pairs]
    count, turn_up = len(hand.players), known.get(evening.entries[first].id)
    seen = [move.seen for move in moves if move.seen]
    rights = (e.event for e in evening.entries[first:stop] if isinstance(e.event, Right))
    return PartialHand(
        hand.rules,
        hand.dealt_to,
        (hand.turn_up.suit,) if hand.turn_up else tuple(Suit),
        Move(hand.dealer, hand.turn_up, turn_up, True),
        turn_up,
        hand.blind,
        next(rights, None),
        hand.players if hand.decided else (),
        tuple(Trick(tuple(moves[n * count :][:count]), won) for n, won in enumerate(hand.winners)),
        () if hand.over else tuple(moves[len(hand.winners) * count :]),
        frozenset(play.card for play, entry in pairs if not entry.guessed),
        tuple(Move(player, card, final=True) for player, card in hand.spread),
        lead=seen[0] if seen else None,
        last_seen=seen[-1] if seen else None,
        ended=hand.over,
        passed=hand.passed,
        staying=hand.staying,
    )


def learned(seats: Seats, entries: Sequence[Entry], known: Mapping[str, Observation]) -> Seats:
    """Afresh from the entries, so that a correction also corrects the seats.

    A hand whose players are in question counts too, or the next might give their arms to others.
    """
    for entry in entries:
        event = entry.event
        if isinstance(event, SetSeats):
            seats = Seats(seats.players, seats.placed)
        if (seen := known.get(entry.id)) and (entry.moot or not entry.asks(Topic.SEAT)):
            if isinstance(event, Play):
                seats = seats.with_card(event.player, seen)
            elif isinstance(event, Deal):
                seats = seats.with_dealer(event.dealer, seen)
    return seats
