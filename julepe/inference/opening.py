"""What the final entries say, as the start of every hypothesis."""

from collections.abc import Mapping, Sequence

from julepe.inference.hypothesis import Move, PartialHand, Trick
from julepe.inference.observation import Observation
from julepe.inference.seats import Seats
from referee.cards import Suit
from referee.doubt import Topic
from referee.entry import Entry, Source
from referee.evening import Evening
from referee.events import Deal, Play, SetSeats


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
    count, seen = len(hand.players), known.get(evening.entries[first].id)
    return PartialHand(
        hand.rules,
        hand.dealt_to,
        hand.turn_up.suit if hand.turn_up else Suit.OROS,  # of no account: it takes no cards
        hand.size,
        Move(hand.dealer, hand.turn_up, seen, True),
        seen,
        hand.players if hand.decided else (),
        tuple(Trick(tuple(moves[n * count :][:count]), won) for n, won in enumerate(hand.winners)),
        () if hand.over else tuple(moves[len(hand.winners) * count :]),
        frozenset(play.card for play, entry in pairs if not entry.guessed),
        taken=hand.turn_up_taken,
        ended=hand.over,
        passed=hand.passed,
        staying=hand.staying,
    )


def learned(seats: Seats, entries: Sequence[Entry], known: Mapping[str, Observation]) -> Seats:
    """Afresh from the entries, so that a correction also corrects the seats."""
    trusted = True
    for entry in entries:
        trusted = (trusted or isinstance(entry.event, Deal)) and not entry.asks(Topic.PLAYERS)
        if isinstance(entry.event, SetSeats):
            seats = Seats(seats.players, seats.placed)
        if (seen := known.get(entry.id)) and trusted and not entry.asks(Topic.SEAT):
            if isinstance(entry.event, Play):
                seats = seats.with_card(entry.event.player, seen)
            elif isinstance(entry.event, Deal):
                dealer, named = entry.event.dealer, entry.source is Source.TABLE
                seats = seats.with_turn_up(dealer, seen, None if named else seats.costs(seen)[0])
    return seats
