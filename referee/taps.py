"""What the table says, turned into splices."""

from collections.abc import Sequence

from referee.entry import Entry, folded
from referee.evening import Evening
from referee.events import Deal, Event, In, Pass, Play, Stay, Uphold, Waive
from referee.game import Game
from referee.gaps import making_way
from referee.splices import Splice


def say(evening: Evening, events: Sequence[Event]) -> Splice | None:
    """Add these to the evening."""
    start, earlier = evening.hand_span().start, list[Entry]()
    game, entries = evening.games[start], list(evening.entries[start:])
    for event in events:
        if isinstance(event, Deal):
            game, earlier, entries = folded(game, entries)[-1], earlier + entries, []
        entries = _with(game, entries, event)
    return evening.replacing(start, len(evening.entries), earlier + entries)


def insert(evening: Evening, place: int, events: Sequence[Event]) -> Splice | None:
    """Put these after an entry. A ruling goes at the end of its hand."""
    ruling = all(isinstance(event, Waive | Uphold) for event in events)
    after = max(evening.hand_span(place).stop, place + 1) if ruling else place + 1
    bound = (one for event in events for one in _bound(evening.games[after], event))
    return evening.replacing(after, after, map(Entry, bound))


def _with(game: Game, entries: list[Entry], event: Event) -> list[Entry]:
    """`entries` are those of the last hand, and `game` stands before them."""
    before = folded(game, entries)[-1]
    hand = before.apply(event).hand
    if isinstance(event, Play):
        entries = making_way(game, entries, {event.card})
    undecided = before.hand and not before.hand.decided and not isinstance(event, Deal)
    if undecided and hand and hand.decided:
        # Once everybody has answered, one line says who is in.
        entries = [entry for entry in entries if not isinstance(entry.event, Pass | Stay)]
        event = In(hand.staying) if isinstance(event, Pass | Stay) else event
    return [*entries, *map(Entry, _bound(before, event))]


def _bound(game: Game, event: Event) -> list[Event]:
    """A ruling is on the breaches that the table has before it, and on no later one."""
    if not (isinstance(event, Waive | Uphold) and event.card is None and game.hand):
        return [event]
    wrong = [found.card for found in game.hand.violations if found.player == event.player]
    return [type(event)(event.player, card) for card in wrong] or [event]
