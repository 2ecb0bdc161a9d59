"""Marks the referee's account of an evening against the truth, and answers its questions.

Nothing else is put right: a hand that goes wrong stays wrong, and the next must cope with it.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from benchmarks.tracks import FilmedHand, Tracks
from benchmarks.truth import NEAR_S
from julepe.following.follower import Follower
from julepe.inference.doubts import Doubts, plays
from julepe.inference.scorer import Scorer
from julepe.inference.search import Reading
from julepe.storage.writer import Writer
from referee import claims, endings, taps
from referee.answers import is_claim
from referee.cards import Card
from referee.corrections import correct
from referee.doubt import OF_THE_WHOLE_HAND, Topic
from referee.evening import Evening
from referee.events import Deal, Dealer, Event, In, Play, Right, Spread, Tricks, Widow
from referee.game import Game
from referee.hand import Hand
from referee.pot import Settlement, settle
from referee.refusal import Refusal
from referee.splices import Splice

MOST_ANSWERS = 12  # after one hand
FAULTS = ("questions", "false accusations")
LEVELS = (0.5, 0.8, 0.95, 0.995, 0.9995, 1)  # between the groups of chances


@dataclass
class _Truth:
    start: float
    events: list[Event]
    hand: Hand
    rests: Sequence[tuple[float, Play]]
    questions: set[tuple[str, Topic]] = field(default_factory=set)
    accused: set[tuple[str, str]] = field(default_factory=set)
    spread: set[Spread] = field(default_factory=set)  # that were shown
    offered: list[Settlement] | None = None  # for a hand that was not played out
    right: int = 0  # plays, before any answer
    paid: bool = False  # rightly, by then
    answered: bool = False


class Marker:
    def __init__(self, start: Game) -> None:
        self.writer = Writer()
        self.writer.begin(start)
        self._truths: list[_Truth] = []
        self.readings = Counter[str]()  # of the plays, by the chance that they were given
        self._revision = -1

    def begin_hand(self, take: FilmedHand) -> None:
        events, game = take.events, take.game
        assert game.hand is not None
        if not self._truths:  # the first dealer is named, or all that came before the camera began
            said = events[: take.told] if take.told > 1 else [Dealer(game.hand.dealer)]
            self.writer.tap(lambda table: taps.say(table.playing, said))
        self._truths.append(_Truth(take.start, events, game.hand, take.rests))
        self._game = game

    def look(self) -> None:
        """Call after each frame: a question or an accusation counts once it has been shown."""
        evening = self.writer.table.playing
        if self._revision == evening.revision:
            return
        self._revision = evening.revision
        standing = evening.standing()
        for span, truth, _ in self._hands():
            asked = [evening.entries[place] for place in evening.asking if place in span]
            truth.questions |= {(e.id, e.question.about) for e in asked if e.question}
            shown = standing.violations(evening.games[span.stop])
            truth.accused |= {(found.player, str(found.card)) for found in shown}
            events = (evening.entries[place].event for place in span)
            truth.spread |= {event for event in events if isinstance(event, Spread)}
            for place in (n for n in evening.asking if n in span and is_claim(evening, n)):
                hand = evening.games[place].hand
                truth.offered = _payments(hand) if hand else None

    def end_hand(self) -> Iterator[None]:
        """Yields after each answer, for the camera to take it in."""
        self._note_unaided()
        yield from self._answers()

    def _note_unaided(self) -> None:
        """A hand is marked as it last stood before the table said anything of it."""
        for truth in (truth for truth in self._truths if not truth.answered):
            hands = [hand for _, t, hand in self._hands() if t is truth]
            seen = {play[:3] for hand in hands for play in hand.plays}
            filmed = truth.hand.plays[len(truth.hand.plays) - len(truth.rests) :]
            truth.right = sum(play[:3] in seen for play in filmed)
            given = truth.hand.result  # the cards do not show that, but only who was in
            read = [
                h._replace(result=given) if h.players == truth.hand.players else h for h in hands
            ]
            truth.paid = self._is_paid(truth, read)

    def _is_paid(self, truth: _Truth, recorded: Sequence[Hand]) -> bool:
        same = [_outcome(hand) for hand in recorded] == [_outcome(truth.hand)]
        return same and self._widows(truth) == _widows(truth.events)

    def note_readings(self, readings: Sequence[Reading]) -> None:
        """Call at the end of a hand, before any answer."""
        truth, hand = self._truths[-1], readings[0].hypothesis.hand if readings else None
        if not (hand and hand.lead and hand.lead.time > truth.start):
            return
        true = {(play.trick, play.player, play.card) for play in truth.hand.plays}
        doubts = Doubts(hand, truth.hand, readings).of_fact
        for fact, move in plays(hand).items():
            if move.card and not move.final:
                chance = 1 - doubts[fact]
                group = f"readings given up to {LEVELS[bisect_left(LEVELS, chance)]:.4f}"
                right = (fact.trick, fact.player, move.card) in true
                self.readings.update({group: 1, f"{group}, right": right})
                self.readings[f"{group}, millionths expected"] += round(1e6 * chance)

    def _widows(self, truth: _Truth) -> list[Widow]:
        entries = self.writer.table.playing.entries
        return _widows(entries[n].event for span, t, _ in self._hands() if t is truth for n in span)

    def _answers(self) -> Iterator[None]:
        for _ in range(MOST_ANSWERS):
            evening = self.writer.table.playing
            asked = [
                (place, truth, hand)
                for span, truth, hand in self._hands()
                for place in evening.asking
                if place in span
            ]
            for _, truth, _ in asked:
                truth.answered = True
            deals = Counter(id(truth) for _, truth, _ in self._hands())
            answers = [
                partial(correct, place=place, events=())
                for place, truth, _ in asked
                if deals[id(truth)] > 1 and evening.entries[place].asks(Topic.UNPLAYED)
            ]
            answers += [partial(_answered, place=n, truth=t, recorded=hand) for n, t, hand in asked]
            answers += [partial(_result, place=place, true=truth.hand) for place, truth, _ in asked]
            if not any(map(self._tap, answers)):
                return
            yield
            self.look()

    def end_evening(self, follower: Follower) -> Iterator[None]:
        """A last hand that was gathered early is asked about a little later."""
        follower.finish()
        self.look()
        yield from self.end_hand()

    def marks(self) -> list[Counter[str]]:
        """For each true hand."""
        marks = []
        for truth in self._truths:
            recorded = [hand for _, t, hand in self._hands() if t is truth]
            paid = self._is_paid(truth, recorded)
            exact = paid and _is_right(recorded[0], truth.hand)
            needed = any(about in _needed(truth.hand) for _, about in truth.questions)
            guilty = {(found.player, str(found.card)) for found in truth.hand.violations}
            claimed = bool(truth.hand.result)
            true_offered = settle(truth.hand._replace(breaches=()), 1000) in (truth.offered or ())
            mark = Counter(f"asked: {about}" for _, about in truth.questions)
            mark.update(
                {
                    "hands": 1,
                    "hands exact": int(exact),
                    "hands paid rightly unaided": int(truth.paid),
                    "hands wrong unasked": int(not exact and not truth.questions),
                    "hands paid wrong unasked": int(not paid and not truth.questions),
                    "plays": len(truth.rests),
                    "plays right": truth.right,
                    "questions": len(truth.questions) - needed,
                    "questions that endings need": int(needed),
                    "cards shown as spread": len(truth.spread),
                    "cards shown as spread, with no claim": 0 if claimed else len(truth.spread),
                    "claims": int(truth.offered is not None and claimed),
                    "claims with results offered": int(bool(truth.offered) and claimed),
                    "claims with the true result offered": int(true_offered and claimed),
                    "breaches": len(guilty),
                    "breaches caught": len(guilty & truth.accused),
                    "false accusations": len(truth.accused - guilty),
                }
            )
            marks.append(mark)
        return marks

    @property
    def same_chips(self) -> bool:
        evening = self.writer.table.playing
        standing = evening.standing()
        counted = evening.game if standing.awaits_widow and not evening.asking else standing
        return (counted.chips, counted.pot) == (self._game.chips, self._game.pot)

    def _hands(self) -> Iterator[tuple[range, _Truth, Hand]]:
        """Each recorded hand, with the true one during which most of it was played."""
        evening, starts = self.writer.table.playing, [truth.start for truth in self._truths]
        for span in map(evening.hand_span, evening.deals):
            # A deck that is counted before the next deal may pass for this hand's spread.
            entries = evening.entries[span.start : span.stop]
            played = (entry for entry in entries if not isinstance(entry.event, Spread))
            times = [entry.time for entry in played if entry.time is not None]
            if hand := evening.games[span.stop].hand:
                number = (
                    bisect_right(starts, median(times)) - 1
                    if times
                    else min(evening.deals.index(span.start), len(starts) - 1)
                )
                yield span, self._truths[number], hand

    def _tap(self, change: Callable[[Evening], Splice | None]) -> bool:
        try:
            return bool(self.writer.tap(lambda table: change(table.playing)))
        except Refusal:
            return False


def followed(tracks: Tracks, scorer: Scorer | None = None) -> Marker:
    """Gives the camera's reports to a referee, with no seats placed."""
    marker, time = Marker(tracks.start), 0.0
    follower = Follower(marker.writer, scorer=scorer)
    for hand in tracks.hands:
        marker.begin_hand(hand)
        for time, happenings, lapse in hand.reports:
            follower.follow(happenings, time, lapse)
            marker.look()
        marker.note_readings(follower.readings)
        for _ in marker.end_hand():
            follower.follow([], time)
    for _ in marker.end_evening(follower):
        follower.follow([], time)
    return marker


def tallied(seed: int, marks: Sequence[Counter[str]], quiet: bool = False) -> Counter[str]:
    """An evening's marks added up. Each hand that was not faultless is printed."""
    for number, mark in enumerate([] if quiet else marks, 1):
        wrong = mark["plays right"] < mark["plays"] or not mark["hands exact"]
        if wrong or any(mark[fault] for fault in FAULTS):
            print(f"seed {seed} hand {number}: {dict(+mark)}", flush=True)
    return sum(marks, Counter[str]())


def _needed(true: Hand) -> tuple[Topic, ...]:
    """One question of these is right, since the cards do not say how the hand ended."""
    if true.result:
        return (Topic.UNFINISHED,)
    return () if true.plays else (Topic.UNPLAYED,)


def _payments(hand: Hand) -> list[Settlement]:
    """Under each result that is offered."""
    ended = (hand._replace(result=(*won.values(),), breaches=()) for won in claims.results(hand))
    return [settle(one, 1000) for one in ended]


def _widows(events: Iterable[Event]) -> list[Widow]:
    return [event for event in events if isinstance(event, Widow)]


def _is_right(recorded: Hand, true: Hand) -> bool:
    """A result by hand need not keep the cards."""
    cards = bool(recorded.result) or _cards(recorded) == _cards(true)
    return cards and _outcome(recorded) == _outcome(true)


def _outcome(hand: Hand) -> object:
    return hand.dealer, hand.tricks, settle(hand, 1000)


def _cards(hand: Hand) -> object:
    plays = [play[:3] for play in hand.plays]
    trumps = hand.turn_up and hand.trumps  # an unplayed deal may be known by its backs alone
    return trumps, hand.turn_up_taken, hand.blind, plays, hand.violations


def _answered(evening: Evening, place: int, truth: _Truth, recorded: Hand) -> Splice | None:
    """Nobody confirms a hand that went unseen, or was unclear, unless it is right."""
    entry = evening.entries[place]
    wrong = entry.asks(*OF_THE_WHOLE_HAND) and not _is_right(recorded, truth.hand)
    if wrong or entry.asks(Topic.UNFINISHED):
        return _result(evening, place, truth.hand)
    return correct(evening, place, list(_answer(evening, place, truth)), confirmed=True)


def _result(evening: Evening, place: int, true: Hand) -> Splice | None:
    """Also for a question that has no right answer."""
    result: list[Event] = [In(true.players), Tricks(tuple(true.tricks.items()))]
    return endings.end(evening, evening.games[place + 1].number, result[: 1 + bool(true.players)])


def _answer(evening: Evening, place: int, truth: _Truth) -> Iterator[Event]:
    """What the players would tap, knowing what really happened."""
    entry, before = evening.entries[place], evening.games[place].hand
    event = entry.event
    if isinstance(event, Deal):
        yield truth.events[0]
    elif isinstance(event, In) and _widows(truth.events):
        yield from (e for e in truth.events if isinstance(e, In | Widow))
    elif isinstance(event, In):
        yield In(truth.hand.players)
    elif isinstance(event, Right):
        yield from (e for e in truth.events if e == event)
    elif isinstance(event, Spread):
        return  # the truth does not say whose it was, so it is taken out
    elif isinstance(event, Play) and entry.seen and entry.question:
        yield from _in_the_photograph(entry.time or 0, {event.card, *entry.question.cards}, truth)
    elif isinstance(event, Play) and before:
        turn = event.player, len(before.winners) + 1
        yield from (Play(p.player, p.card) for p in truth.hand.plays if (p.player, p.trick) == turn)
    else:
        yield event


def _in_the_photograph(time: float, likely: set[Card], truth: _Truth) -> list[Play]:
    """The play that landed then, if any."""
    named = [
        play for then, play in truth.rests if play.card in likely and abs(then - time) < NEAR_S
    ]
    return (named or [play for then, play in truth.rests if abs(then - time) < NEAR_S / 5])[:1]
