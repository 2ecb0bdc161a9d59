"""What the record already says, as the start of every story."""

from collections.abc import Mapping

from julepe.following.seats import Seats
from julepe.following.sights import KEPT, Sight, Sights
from julepe.following.story import Move, Round, Story, Trick
from referee.evening import Entry, Evening
from referee.events import Deal, Play


def guessed(entry: Entry) -> bool:
    return entry.question is not None and entry.question.about in ("card", "missed")


def opening(
    evening: Evening, stop: int, sights: Sights, seats: Seats, shown: Sight | None
) -> Story:
    """The first `stop` entries. `shown` is the turn-up as the camera last saw it."""
    if (hand := evening.games[stop].hand) is None:
        return Story(0, (), seats)
    span = evening.hand_span(stop - 1)
    moves, used = [], set()
    for place in range(span.start, min(stop, span.stop)):
        entry = evening.entries[place]
        if isinstance(entry.event, Play) and evening.counts(place):
            moves.append(Move(entry.event.player, entry.event.card, sights.of(entry), True))
            used |= set() if guessed(entry) else {entry.event.card}
    count = len(hand.players)
    tricks = (Trick(tuple(moves[n * count :][:count]), w) for n, w in enumerate(hand.winners))
    turn_up = Move(hand.dealer, hand.turn_up, sights.of(evening.entries[span.start]), True)
    round_ = Round(
        hand.dealt_to,
        hand.turn_up.suit,
        hand.size,
        turn_up,
        shown or turn_up.sight,
        hand.players if hand.decided else (),
        tuple(tricks),
        () if hand.over else tuple(moves[len(hand.winners) * count :]),
        frozenset(used),
        hand.postre or hand.forced,
        hand.over,
    )
    return Story(0, (round_,), seats)


def seats_of(
    evening: Evening, stop: int, sights: Sights, placed: Mapping[str, float], since: float
) -> Seats:
    """Learned afresh from the entries, so that a correction also corrects the seats.

    Cards from before the seats were placed say nothing: the camera may have been turned.
    """
    seats, trusted = Seats(evening.games[stop].seats, placed), True
    for entry in evening.entries[max(0, stop - KEPT) : stop]:
        about = entry.question.about if entry.question else None
        trusted = (trusted or isinstance(entry.event, Deal)) and about != "players"
        if (sight := sights.of(entry)) and sight.time >= since and trusted and about != "seat":
            if isinstance(entry.event, Play):
                seats = seats.with_card(entry.event.player, sight)
            elif isinstance(entry.event, Deal):
                seats = seats.with_turn_up(entry.event.dealer, sight)
    return seats
