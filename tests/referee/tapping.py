"""An evening that is tapped and corrected in the words of the record."""

from referee import Play, endings, replay, taps
from referee.corrections import correct
from referee.doubt import Topic
from referee.evening import Evening
from referee.notation import read_event, write_event
from tests.referee.hands import record_of


def events_of(lines):
    return [read_event(line.split()) for line in record_of(lines).splitlines()[4:] if line]


class Tapping:
    def __init__(self, lines="", **table):
        first, *steps = replay(record_of(lines, **table))
        self.begin(first.game)
        for step in steps:
            self.commit(taps.say(self.evening, [step.event]))

    def begin(self, game):
        self.evening = Evening(game)

    def commit(self, splice):
        self.evening = self.evening.after(splice)
        return self

    def say(self, lines):
        return self.commit(taps.say(self.evening, events_of(lines)))

    def fix(self, old, new="", confirmed=False):
        """`old` is a line, or its place. Without `new` it is removed."""
        events = [entry.event for entry in self.evening.entries]
        place = old if isinstance(old, int) else events.index(*events_of(old))
        return self.commit(correct(self.evening, place, events_of(new), confirmed))

    def end(self, number, lines):
        return self.commit(endings.end(self.evening, number, events_of(lines)))

    def answer(self, new):
        return self.fix(self.evening.asking[0], new)

    def undo(self):
        return self.commit(self.evening.undoing())

    @property
    def hand(self):
        return self.evening.game.hand

    @property
    def standing(self):
        return self.evening.standing()

    @property
    def written(self):
        """With the questions that are open. The guess for a missed card is left out, or a dash."""
        lines = []
        for place, entry in enumerate(self.evening.entries):
            line = write_event(entry.event).removeprefix("play ")
            if place in self.evening.asking:
                unknown = isinstance(entry.event, Play) and entry.guessed and not entry.seen
                line = entry.event.player if unknown else line
                line += f" ?{entry.question.about}"
            elif isinstance(entry.event, Play) and entry.asks(Topic.MISSED):
                line = f"{entry.event.player} -"
            lines.append(line)
        return ", ".join(lines)
