"""A correction changes what it names, and what cannot but follow from that."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from referee import order
from referee.doubt import OF_THE_WHOLE_HAND, Question, Topic
from referee.endings import refitted
from referee.entry import Entry, Source, folded, hand_after
from referee.evening import Evening
from referee.events import (
    Breach,
    Deal,
    Decision,
    Draw,
    Ending,
    Event,
    Force,
    HandEvent,
    In,
    Paid,
    Pass,
    Play,
    Right,
    Show,
    Spread,
    Uphold,
    Waive,
    Widow,
)
from referee.game import Game
from referee.gaps import Row, guessed_again, laid_out, rows_of
from referee.hand import Hand
from referee.notation import write_event
from referee.refusal import Phrase, Refusal
from referee.splices import Splice


class Unconfirmed(Refusal):
    """The correction would change other lines too, and the table has not been told."""

    def __init__(self, also: Sequence[Event]) -> None:
        self.also = also
        fates = reduce(
            lambda one, more: Phrase("{one}; {more}", one=one, more=more), map(_fate, also)
        )
        super().__init__("{fates}: confirm it to go ahead", code="unconfirmed", fates=fates)


def _fate(event: Event) -> Phrase:
    match event:
        case Play(player, card):
            return Phrase(
                "{player} has played {card}, which would be put in question",
                player=player,
                card=card,
            )
        case Deal(_, turn_up):
            return Phrase("{card} is the turn-up, which would be put in question", card=turn_up)
    return Phrase("the line '{line}' would be removed", line=write_event(event))


def correct(
    evening: Evening, place: int, events: Sequence[Event], confirmed: bool = False
) -> Splice | None:
    """Put `events` in place of one entry: the same event confirms it, and none removes it."""
    if not 0 <= place < len(evening.entries):
        raise Refusal("there is no such line in this evening", code="no_such_line")
    entry, span = evening.entries[place], evening.hand_span(place)
    if len(events) == 1 and _same(events[0], entry.event):
        answered = replace(entry, question=_left_open(entry), source=Source.TABLE)
        return evening.replacing(place, place + 1, [answered]) if entry.question else None
    if not events and entry.asks(Topic.UNPLAYED):
        return _without_the_deal(evening, span)
    if not events and confirmed and isinstance(entry.event, Deal):
        return evening.replacing(span.start, span.stop, _payments(evening, span))
    kinds: list[Any] = [Deal] if isinstance(entry.event, Deal) else []
    kinds += [HandEvent] * (len(events) - len(kinds))
    if place not in span or len(events) < len(kinds) or not all(map(isinstance, events, kinds)):
        return evening.replacing(place, place + 1, _named(entry, events))
    game, entries = evening.games[span.start], evening.entries[span.start : span.stop]
    correction = _Correction(game, entries, place - span.start, span.stop < len(evening.entries))
    corrected = correction.made(events)
    if correction.also and not confirmed:
        raise Unconfirmed(correction.also)
    return evening.rewriting(span, corrected)


def _without_the_deal(evening: Evening, span: range) -> Splice | None:
    """If the camera saw another next, there was one deal, and either card may be its turn-up."""
    first, kept, stop = evening.entries[span.start], _payments(evening, span), span.stop
    had_one = isinstance(first.event, Deal) and first.event.turn_up
    for then in evening.entries[stop : stop + 1] if had_one else ():
        deals = (one.event for one in (then, first) if isinstance(one.event, Deal))
        if isinstance(then.event, Deal) and then.source is Source.CAMERA:
            asked = _of_turn_up(then.question)
            cards = tuple(dict.fromkeys(deal.turn_up for deal in deals if deal.turn_up))
            kept.append(replace(then, question=replace(asked, cards=cards), source=Source.TABLE))
            stop += 1
    return evening.replacing(span.start, stop, kept)


def _payments(evening: Evening, span: range) -> list[Entry]:
    """Money that changed hands during a hand has done so, whatever becomes of the hand."""
    return [e for e in evening.entries[span.start : span.stop] if isinstance(e.event, Paid)]


def _closes(event: Event) -> bool:
    """A ruling on one card stays beside that card."""
    on_a_player = isinstance(event, Waive | Uphold) and event.card is None
    return on_a_player or isinstance(event, Ending | Breach)


def _same(one: Event, other: Event) -> bool:
    if isinstance(one, In) and isinstance(other, In):
        return sorted(one.players) == sorted(other.players)
    return one == other


def _left_open(entry: Entry) -> Question | None:
    """Naming a turn-up, or saying whether the hand was blind, does not answer the rest."""
    asked = entry.question
    if asked and asked.about is Topic.BLIND and asked.cards and not asked.held:
        return replace(asked, about=Topic.CARD)
    if asked and asked.about in (Topic.CARD, Topic.BLIND) and asked.players:
        return Question(Topic.DEALER, players=asked.players)
    return None


def _of_turn_up(asked: Question | None) -> Question:
    """A question about its card, which takes in whatever was asked of the deal before."""
    if asked and asked.about in OF_THE_WHOLE_HAND:
        return asked
    return Question(Topic.CARD, players=asked.players if asked else ())


def _named(entry: Entry, events: Sequence[Event]) -> list[Entry]:
    """The first, if it is of the same kind, keeps the entry's id and photograph."""
    entries = [Entry(event) for event in events]
    if events and type(events[0]) is type(entry.event):
        left = entry.question if entry.asks(*OF_THE_WHOLE_HAND) else _left_open(entry)
        entries[0] = replace(entry, event=events[0], question=left, source=Source.TABLE)
    return entries


class _Correction:
    """Of one entry of a hand."""

    def __init__(self, game: Game, entries: Sequence[Entry], place: int, followed: bool) -> None:
        # What closes the hand is set aside, and put back on the hand as it has become.
        aside = [
            n
            for n, e in enumerate(entries)
            if (_closes(e.event) and n != place) or (isinstance(e.event, Spread) and n > place)
        ]
        self._closing = [entries[n] for n in aside]
        body = [entry for n, entry in enumerate(entries) if n not in aside]
        self._game, self._rows, self._place = game, rows_of(game, body), body.index(entries[place])
        self._before, self._followed = hand_after(game, body), followed
        self._players, self._whole = self._before.players, len(self._before.winners)
        self._went_on = bool(followed or aside or self._before.plays)
        self._marked = {entry.id for entry in body if entry.moot and not entry.guessed}
        self.also: list[Event] = []

    def made(self, events: Sequence[Event]) -> list[Entry]:
        self._revive_doubts()
        body = self._changed(events)
        closing, unfit = refitted(folded(self._game, body)[-1], self._closing, self._followed)
        self.also += unfit
        return body + closing

    def _revive_doubts(self) -> None:
        """A doubtful card that changed nothing may do so with other cards, trumps or players."""
        changed = self._rows[self._place]
        for place, row in enumerate(self._rows):
            near = (
                row.play and row is not changed and (not changed.play or row.trick == changed.trick)
            )
            if near and row.entry.question and row.entry.doubts_its_card:
                asked = replace(row.entry.question, moot=False)
                self._rows[place] = row._replace(entry=replace(row.entry, question=asked))

    def _changed(self, events: Sequence[Event]) -> list[Entry]:
        row = self._rows[self._place]
        old, new = row.entry.event, events[0] if events else None
        if isinstance(old, Play) and row.counted:
            if not isinstance(new, Play):
                return self._without_the_card(old, events)
            self._card(old, new)
        elif isinstance(old, Deal) and isinstance(new, Deal):
            if row.entry.question and row.entry.question.players and new.dealer in self._game.seats:
                self._turn_round(old, new)
        elif isinstance(old, Force) and not events and self._went_on:
            events = [In(self._before.players)]
        named = [Row(entry, row.trick) for entry in _named(row.entry, events)]
        named[:1] = (first._replace(counted=row.counted) for first in named[:1])
        if isinstance(new, Deal) and len(events) == 1:
            named += self._implied_right(new)
        if any(row.play for row in self._rows[: self._place + 1]):
            self._rows[self._place : self._place + 1] = named
        else:
            self._decisions(named)
        return laid_out(self._game, self._rows, self._whole)

    def _implied_right(self, deal: Deal) -> list[Row]:
        """A dealer who played what is now the turn-up seems to have taken it, and is asked."""
        played = (row.play for row in self._rows if row.counted and not row.entry.guessed)
        if not (deal.turn_up and Play(deal.dealer, deal.turn_up) in played):
            return []
        right = order.right_to(deal.turn_up, self._game.rules)
        fits = not isinstance(right, Force) or self._before.players == self._before.dealt_to
        said = any(row.entry.event == right for row in self._rows)
        if right and fits and not said and self._game.apply(deal).allows(right):
            return [Row(Entry(right, question=Question(Topic.TURN_UP_TAKEN)), 1)]
        return []

    @property
    def _is_last_card(self) -> bool:
        ended = any(isinstance(entry.event, Ending) for entry in self._closing)
        later = any(row.counted for row in self._rows[self._place + 1 :])
        return (ended or not self._followed) and not later

    def _without_the_card(self, old: Play, events: Sequence[Event]) -> list[Entry]:
        """It leaves a gap, unless it was the last."""
        rows, place = self._rows, self._place
        if self._is_last_card:
            entries = [row.entry for row in rows]
            return [*entries[:place], *map(Entry, events), *entries[place + 1 :]]
        if events:
            raise Refusal(
                "a card that others have followed can only be changed for another",
                code="card_followed",
            )
        if rows[place].entry.asks(Topic.MISSED):
            raise Refusal(
                "{player} must have played to this trick: say which card",
                code="card_needed",
                player=old.player,
            )
        # A camera that doubted it may explain the rest anew: perhaps the player passed.
        source = (
            Source.CAMERA if rows[place].entry.seen and rows[place].entry.question else Source.TABLE
        )
        gap = Entry(old, question=Question(Topic.MISSED), source=source)
        rows[place] = rows[place]._replace(entry=gap)
        rows[place] = guessed_again(self._game, rows, place)
        return laid_out(self._game, rows, self._whole)

    def _card(self, old: Play, new: Play) -> None:
        """A card given to another player takes the place of theirs."""
        if new.player not in self._before.players:
            raise Refusal(
                "{player} is not in this hand: change who is in first",
                code="change_players_first",
                player=new.player,
            )
        if self._before.rules.is_foreign(new.card):
            if not self._is_last_card:
                raise Refusal(
                    "{card} does not belong to the deck, and cannot count in a trick",
                    code="foreign_in_trick",
                    card=new.card,
                )
            self._rows[self._place] = self._rows[self._place]._replace(counted=False)
            self._whole = self._rows[self._place].trick - 1
        turn_up = self._before._replace(plays=(), shown=()).seen(new.card, new.player)
        others = [row for row in self._rows if row.counted and row is not self._rows[self._place]]
        clashing = [row for row in self._rows[:turn_up] + others if row.card == new.card]
        named, trick, _ = self._rows[self._place]
        shifted = any(r.entry.seen and r.play == new and r.trick != trick for r in clashing)
        self._displace(clashing)
        if shifted and named.question:
            self._out_of_step()
        for place, row in enumerate(self._rows):
            if row.counted and row.trick == trick and place != self._place:
                self._give(place, {new.player: old.player})

    def _out_of_step(self) -> None:
        """The camera had a card in the wrong trick, so the other players' may be too."""
        deal = self._rows[0].entry
        asked = deal.question or Question(Topic.UNCLEAR)
        self._rows[0] = self._rows[0]._replace(entry=replace(deal, question=asked))

    def _displace(self, clashing: Sequence[Row]) -> None:
        """Their cards are wanted elsewhere, so the table is asked what they were."""
        named = self._rows[self._place]
        freed = (named.play.card,) if named.play and not named.entry.asks(Topic.MISSED) else ()
        for row in clashing:
            entry, place = row.entry, self._rows.index(row)
            if not entry.guessed or entry.id in self._marked:
                self.also.append(entry.event)
                asked = Question(Topic.CARD, freed) if row.play else _of_turn_up(entry.question)
                entry = replace(entry, question=asked, source=Source.TABLE)
            self._rows[place] = row._replace(entry=entry)
            self._rows[place] = guessed_again(self._game, self._rows, place)

    def _give(self, place: int, owners: Mapping[str, str]) -> None:
        row = self._rows[place]
        event = changed = row.entry.event
        if isinstance(event, In):
            changed = In(tuple(owners.get(player, player) for player in event.players))
        elif isinstance(event, Play):
            changed = replace(event, player=owners.get(event.player, event.player))
        if changed != event:
            entry = replace(row.entry, event=changed, source=Source.TABLE)
            self._rows[place] = row._replace(entry=entry)

    def _turn_round(self, old: Deal, new: Deal) -> None:
        """The camera counts seats from a dealer that it had to guess, so they all move with it."""
        rounds = (order.right_of(self._game.seats, deal.dealer) for deal in (old, new))
        owners = dict(zip(*rounds, strict=True))
        self._players = tuple(owners[player] for player in self._players)
        for place in range(len(self._rows)):
            self._give(place, owners)

    def _decisions(self, named: list[Row]) -> None:
        """A change before the first card may alter who plays, and whose the turn-up is."""
        rows, place = self._rows, self._place
        head = next((n for n, row in enumerate(rows) if row.play), len(rows))
        kept = [*rows[:place], *named]
        for row in rows[place + 1 : head]:
            kept += self._still(row, folded(self._game, (one.entry for one in kept))[-1], named)
        hand, owners = hand_after(self._game, (row.entry for row in kept)), {}
        if self._before.blind and not hand.decided and self._went_on:
            kept.append(Row(Entry(In(hand.dealt_to)), 1))
            hand = hand_after(self._game, (row.entry for row in kept))
        self._fit(hand)
        if len(hand.players) == len(self._players) and set(hand.players) != set(self._players):
            # With as many players as before, the cards keep their order and change owners.
            owners = dict(zip(self._players, hand.players, strict=True))
        plays = [(row, row.play) for row in rows if row.counted and row.play]
        seen = [
            row for row, play in plays if hand.seen(play.card, owners.get(play.player, play.player))
        ]
        self._displace(seen)
        for n in range(head, len(rows)):
            self._give(n, owners)
        self._rows[:head] = kept

    def _fit(self, hand: Hand) -> None:
        """A blind hand has fewer tricks. One without a turn-up, or an opponent, has no cards."""
        alone = hand.decided and len(hand.players) < 2
        most = hand.size if hand.turn_up and not alone else 0
        beyond = [row for row in self._rows if row.play and row.trick > most]
        if any(row.counted and not row.entry.asks(Topic.MISSED) for row in beyond):
            if alone:
                raise Refusal(
                    "cards have been played, so two are in at least: add a player or the widow, "
                    "or remove the hand",
                    code="two_needed",
                )
            if not most:
                raise Refusal(
                    "cards have been played, so this hand needs its turn-up", code="turn_up_needed"
                )
            raise Refusal(
                "a blind hand has {most} tricks, and more have been played",
                code="blind_too_long",
                most=most,
            )
        self._rows[:] = (row for row in self._rows if row not in beyond)
        self._whole = min(self._whole, most)

    def _still(self, row: Row, game: Game, named: Sequence[Row]) -> list[Row]:
        """What becomes of a later decision. It goes with the card or the offer that led to it."""
        event = row.entry.event
        if isinstance(event, Widow) and any(isinstance(one.entry.event, Widow) for one in named):
            return []
        everybody_plays = game.hand is not None and (game.hand.blind or game.hand.forced)
        declined = isinstance(event, Pass) and event.player in self._before.declined
        lapsing = isinstance(event, Decision if everybody_plays else Widow | Right | Draw | Show)
        if game.allows(event) or not (lapsing or declined):
            return [row]
        if isinstance(event, Widow):
            self.also.append(event)
        everybody = game.hand.dealt_to if game.hand and isinstance(event, Force) else None
        return [Row(Entry(In(everybody)), 1)] if everybody else []
