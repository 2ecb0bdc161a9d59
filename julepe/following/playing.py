"""Gives each played card to a player: by the turn, unless the camera plainly says otherwise."""

from dataclasses import replace

from julepe.following import doubts
from julepe.following.evidence import Evidence
from julepe.following.first_trick import FirstTrick
from julepe.following.readings import read
from julepe.following.seats import CLEAR
from referee.cards import Card
from referee.corrections import unseen
from referee.evening import Entry, Question, Splice
from referee.events import Force, In, Play
from referee.hand import Hand
from referee.table import Table
from vision.happenings import Laid
from vision.sighting import SURE

OUT_OF_TURN = 1.5  # seconds that a card waits for the one before it, before the table is told


class Playing:
    def __init__(self, table: Table, evidence: Evidence) -> None:
        self._table, self._evidence = table, evidence
        self._deal = (0, 0)
        self._first: FirstTrick | None = None
        self._written: list[Entry] = []  # the first trick's entries, to notice taps among them
        self._early: list[tuple[str, Laid]] = []  # cards that wait for their player's turn
        self._told: set[int] = set()
        self._lifted: int | None = None  # a trick's last card, taken back or the first one gathered

    @property
    def _hand(self) -> Hand:
        hand = self._table.evening.game.hand
        assert hand is not None
        return hand

    def catch_up(self, time: float) -> None:
        evening = self._table.evening
        if self._deal != (deal := (self._table.number, evening.game.number)):
            self._deal, self._first, self._early, self._told, self._lifted = (
                deal,
                None,
                [],
                set(),
                None,
            )
        if self._first and evening.entries[self._first.start :] != self._written:
            self._adopt_taps(self._first)
        self._play_early()
        for player, laid in self._early:
            if time - laid.time > OUT_OF_TURN and laid.track not in self._told:
                self._told.add(laid.track)
                self._play(player, laid)

    def laid(self, laid: Laid) -> None:
        evening = self._table.evening
        if laid.sighting.confidence >= SURE:
            doubts.make_way(self._table, laid.sighting.card)
        guessed_force = (
            isinstance(evening.entries[-1].event, Force) and evening.entries[-1].question
        )
        if not self._hand.decided or guessed_force:
            start = len(evening.entries) - bool(guessed_force)
            hand = evening.games[start].hand
            assert hand is not None
            self._first = FirstTrick(hand, start, self._evidence.seats(evening))
            self._written = evening.entries[start:]
        if self._first and not read(laid.sighting, ())[0].foreign:
            if self._first.goes_on_with(laid, [play.card for play in self._hand.plays]):
                self._first.cards.append(laid)
                self._write_first(
                    self._first, complete=len(self._first.cards) == len(self._hand.dealt_to)
                )
                return
            self._write_first(self._first, complete=True)
            self._first = None
        elif self._first and not self._hand.decided:
            self._write_first(self._first, complete=False)
        if self._hand.trick and self._swept(laid.lying):
            self._complete_trick()
        if not self._hand.over:
            self._attribute(laid)

    def lifted(self, track: int) -> None:
        self._early = [(player, laid) for player, laid in self._early if laid.track != track]
        evening = self._table.evening
        if evening.entries and self._evidence.track(evening.entries[-1]) == track:
            self._lifted = track

    def replaces_last(self, laid: Laid) -> None:
        """Take the last play back if its card has gone while the rest of its trick stays."""
        evening, lifted, self._lifted = self._table.evening, self._lifted, None
        last = evening.entries[-1] if evening.entries else None
        track = last and self._evidence.track(last)
        if last is None or not isinstance(last.event, Play) or track is None or track in laid.lying:
            return
        before = evening.games[-2].hand
        assert before is not None
        others = [
            evening.entries[place]
            for place in doubts.counted(evening)[1:-1][::-1][: len(before.trick)]
        ]
        if any(self._evidence.track(entry) not in {None, *laid.lying} for entry in others):
            return
        seats = self._evidence.seats(evening)
        again = seats.cost(last.event.player, laid.bearings)
        onward = min(
            (seats.cost(p, laid.bearings) for p in self._hand.dealt_to if p != last.event.player),
            default=0,
        )
        if (lifted == track and (not others or again < onward + CLEAR)) or again + CLEAR < onward:
            self._take_back()

    def gathered(self, lying: frozenset[int]) -> None:
        game = self._table.evening.game
        if game.between_hands or not self._hand.decided:
            return
        if self._first:
            if len(self._first.cards) > 1 and not any(
                card.track in lying for card in self._first.cards
            ):
                self._write_first(self._first, complete=True)
        elif len(self._hand.trick) + len(self._early) > 1 and self._swept(lying):
            last_trick = len(self._hand.winners) + 1 == self._hand.size
            if self._early or (last_trick and not lying):
                self._complete_trick()
        if (
            self._lifted is not None
            and self._hand.trick
            and (len(self._hand.trick) == 1 or not self._swept(lying))
        ):
            self._lifted = None
            self._take_back()

    def _take_back(self) -> None:
        evening = self._table.evening
        if self._first and self._first.cards:
            self._first.cards.pop()
            self._write_first(self._first, complete=False)
        else:
            self._table.commit(
                evening.splicing(Splice(len(evening.entries) - 1, len(evening.entries), ()))
            )

    def _swept(self, lying: frozenset[int]) -> bool:
        """Whether every card that the camera saw in the unfinished trick has left its place."""
        evening = self._table.evening
        trick = [
            evening.entries[place]
            for place in doubts.counted(evening)[::-1][: len(self._hand.trick)]
        ]
        tracks = {self._evidence.track(entry) for entry in trick} - {None} | {
            laid.track for _, laid in self._early
        }
        return bool(tracks) and not tracks & lying

    def _attribute(self, laid: Laid) -> None:
        hand, seats = self._hand, self._evidence.seats(self._table.evening)
        assert hand.turn is not None
        busy = {play.player for play in hand.trick} | {player for player, _ in self._early}
        costs = {player: seats.cost(player, laid.bearings) for player in hand.players}
        likeliest = min(costs, key=lambda player: costs[player] + (player in busy))
        plainly_another = costs[likeliest] + CLEAR < costs[hand.turn] and likeliest in seats.known
        if (
            not plainly_another
            or read(laid.sighting, ())[0].foreign
            or doubts.give_lead_to(self._table, likeliest)
        ):
            self._play(self._hand.turn or likeliest, laid)
        elif likeliest in busy:
            self._play(hand.turn, laid, Question("seat", players=(hand.turn, likeliest)))
        else:
            self._early.append((likeliest, laid))
        self._play_early()

    def _play_early(self) -> None:
        while not self._table.evening.game.between_hands:
            ready = [early for early in self._early if early[0] == self._hand.turn]
            if not ready:
                return
            self._early.remove(ready[0])
            self._play(*ready[0])
        self._early.clear()

    def _complete_trick(self) -> None:
        """The trick is gone, so whoever had not been seen to play to it must have."""
        won = len(self._hand.winners)
        while len(self._hand.winners) == won and (turn := self._hand.turn):
            early = dict(self._early)
            if len(self._hand.trick) + len(early) >= len(self._hand.players) and turn not in early:
                player, laid = self._early.pop(0)
                self._play(turn, laid, Question("seat", players=(turn, player)))
            elif turn in early:
                self._early.remove((turn, early[turn]))
                self._play(turn, early[turn])
            else:
                waiting = {laid.sighting.card for laid in early.values()}
                free = [card for card in unseen(self._table.evening) if card not in waiting]
                guess = min(free, key=lambda card: card.suit is self._hand.turn_up.suit)
                entry = Entry(Play(turn, guess), question=Question("missed"))
                self._table.commit(self._table.evening.adding(entry))
        self._early.clear()

    def _gone(self, player: str, hand: Hand) -> list[Card]:
        taken = player == hand.dealer and (hand.postre or hand.forced)
        return [play.card for play in hand.plays] + ([] if taken else [hand.turn_up])

    def _play(self, player: str, laid: Laid, unclear: Question | None = None) -> None:
        evening = self._table.evening
        card, question = read(laid.sighting, self._gone(player, self._hand))
        if player != self._hand.turn:
            question = None  # it is only announced; it is asked about when it counts
        entry = self._evidence.entry(Play(player, card), laid, question or unclear)
        if not evening.game.allows(entry.event):
            return
        if entries := doubts.second_look(evening, self._evidence, entry):
            self._table.commit(
                evening.splicing(
                    Splice(evening.hand_span().start, len(evening.entries), tuple(entries))
                )
            )
        else:
            self._table.commit(evening.adding(entry))

    def _write_first(self, first: FirstTrick, complete: bool) -> None:
        """Until the trick is complete, everybody whose turn is still to come counts as in."""
        evening, order = self._table.evening, first.hand.dealt_to
        owners, question = first.owners(complete)
        to_come = () if complete else order[order.index(owners[-1]) + 1 :] if owners else order
        players = (*owners, *to_come)
        if len(players) < 2:  # the dealer never leads
            owners, players = order[:1], order
        forced = [entry for entry in self._written[:1] if isinstance(entry.event, Force)]
        entries = forced if forced and players == order else [Entry(In(players), question=question)]
        hand = evening.games[first.start].apply(entries[0].event).hand
        assert hand is not None
        cards: list[Card] = []
        for owner, laid in zip(owners, first.cards, strict=True):
            card, doubt = read(laid.sighting, [*self._gone(owner, hand), *cards])
            entry = self._evidence.entry(Play(owner, card), laid, doubt)
            kept = next((old for old in self._written if old.time == entry.time), None)
            if kept and isinstance(kept.event, Play):
                entry = replace(kept, event=Play(owner, kept.event.card))
            cards.append(doubts.card_of(entry) or card)
            entries.append(entry)
        if entries != evening.entries[first.start :]:
            self._table.commit(
                evening.splicing(Splice(first.start, len(evening.entries), tuple(entries)))
            )
        self._written = entries

    def _adopt_taps(self, first: FirstTrick) -> None:
        """A corrected card is kept; any other tap means that the table has taken over."""
        now = self._table.evening.entries[first.start :]
        same_players = [getattr(e.event, "player", e.event) for e in now] == [
            getattr(e.event, "player", e.event) for e in self._written
        ]
        if (
            same_players
            and now[0] == self._written[0]
            and self._table.evening.games[first.start].hand == first.hand
        ):
            self._written = now
        else:
            self._first = None
