"""A typed record, as an evening that can be stored."""

from referee.entry import Entry
from referee.evening import IN_A_HAND
from referee.events import Afterword, Deal, Doubt, Event
from referee.game import Game
from referee.record import replay
from referee.refusal import Refusal
from referee.splices import Splice


def as_evening(text: str) -> tuple[Game, list[Splice]]:
    """A splice for each line, so that undoing takes back one at a time."""
    first, *steps = replay(text)
    events, after_the_hand = list[Event](), 0
    for line, event, game in steps:
        assert event is not None
        if isinstance(event, Doubt):
            raise Refusal(
                "line {line} is a doubt: put the line above it right, and remove it",
                code="record_in_doubt",
                line=line,
            )
        late = isinstance(event, Afterword) and game.closed  # an evening keeps it with its hand
        events.insert(after_the_hand if late else len(events), event)
        if isinstance(event, Deal) or (isinstance(event, IN_A_HAND) and not game.closed):
            after_the_hand = len(events)
        after_the_hand += late
    if not any(isinstance(event, Deal) for event in events):
        raise Refusal("this record has no hands", code="empty_record")
    return first.game, [
        Splice(place, place, (Entry(event, id=f"{place}.0"),)) for place, event in enumerate(events)
    ]
