"""One deal, as a value: who is in it, what was played, and what that has proven."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from referee import duties
from referee.cards import Card, Suit
from referee.duties import Demand, Duty
from referee.refusal import Refusal
from referee.rules import Rules

BLIND_CARDS = 3


class Played(NamedTuple):
    player: str
    card: Card
    trick: int
    owed: Mapping[Card, Duty]  # cards that would prove this play wrong


class Violation(NamedTuple):
    player: str
    rule: Duty
    trick: int | None = None  # these are None for one that the table declared
    card: Card | None = None
    proof: Card | None = None


class Mishap(StrEnum):
    OUT_OF_TURN = "out_of_turn"
    SEEN_TWICE = "seen_twice"
    FOREIGN = "foreign"
    WRONG_DEALER = "wrong_dealer"


class Notice(NamedTuple):
    """Something for the table to put right. The card does not count, and it costs no chips."""

    mishap: Mishap
    player: str
    card: Card | None  # None for a deal without a turn-up
    trick: int


class Ruling(StrEnum):
    WAIVED = "waived"
    UPHELD = "upheld"


class Hand(NamedTuple):
    rules: Rules
    dealer: str
    turn_up: Card | None  # None: the table only keeps score
    blind: bool
    dealt_to: tuple[str, ...]  # from the dealer's right
    players: tuple[str, ...] = ()  # those in the hand, in the same order
    decided: bool = False  # whether it is known who plays
    postre: bool = False
    forced: bool = False
    lone: str | None = None  # the only one who chose to play, while the widow is on offer
    drawn: tuple[str, ...] = ()
    shown: tuple[tuple[str, tuple[Card, ...]], ...] = ()
    plays: tuple[Played, ...] = ()
    best: Played | None = None  # what is winning the unfinished trick
    winners: tuple[str, ...] = ()
    breaches: tuple[Violation, ...] = ()  # in the order of the wrong plays
    notices: tuple[Notice, ...] = ()
    waived: tuple[str, ...] = ()
    upheld: tuple[str, ...] = ()
    conceded: str | None = None
    void: bool = False
    passed: tuple[str, ...] = ()  # the answers so far, where they are given one by one
    staying: tuple[str, ...] = ()
    declined: tuple[str, ...] = ()  # the widow
    rulings: tuple[tuple[str, Card, Ruling], ...] = ()  # on single breaches, the last one first
    doubts: tuple[str, ...] = ()
    stake: int = 0
    taken: bool = False  # by the plain `take`
    declared: tuple[str, ...] = ()  # breaches
    result: tuple[int, ...] = ()  # each player's tricks, by the table's word
    widow: str | None = None  # who took it
    spread: tuple[tuple[str, Card], ...] = ()

    @property
    def size(self) -> int:
        return BLIND_CARDS if self.blind else self.rules.cards

    @property
    def trumps(self) -> Suit:
        if self.turn_up is None:
            raise Refusal(
                "this hand has no turn-up, so it takes no cards: give its 'tricks'",
                code="no_turn_up",
            )
        return self.turn_up.suit

    @property
    def kind(self) -> str | None:
        """The keyword that makes it other than an ordinary hand."""
        kinds = {"blind": self.blind, "postre": self.postre, "force": self.forced}
        return next((kind for kind, so in kinds.items() if so), "take" if self.taken else None)

    @property
    def has_duties(self) -> bool:
        return not (self.blind and self.rules.blind == "unseen")

    @property
    def turn_up_taken(self) -> bool:
        return self.postre or self.forced or self.taken

    @property
    def over(self) -> bool:
        nothing_to_play = self.decided and len(self.players) < 2
        return (
            len(self.winners) == self.size
            or nothing_to_play
            or self.void
            or self.conceded is not None
            or bool(self.result)
        )

    @property
    def redeal(self) -> bool:
        return self.void or (self.decided and not self.players)

    @property
    def pays(self) -> bool:
        """Whether it has come to a result, by which the pot is settled."""
        return self.over and not self.redeal

    @property
    def to_answer(self) -> tuple[str, ...]:
        """Who has yet to pass or play, in order."""
        known = (*self.passed, *self.staying, self.turn_up_taken and self.dealer)
        return (
            () if self.decided or self.void else tuple(p for p in self.dealt_to if p not in known)
        )

    @property
    def trick(self) -> tuple[Played, ...]:
        """The cards of the unfinished trick."""
        return self.plays[len(self.winners) * len(self.players) :]

    @property
    def turn(self) -> str | None:
        if not self.decided or self.over:
            return None
        if self.best is None:
            return self.winners[-1] if self.winners else self.players[0]
        return self.players[self.players.index(self.plays[-1].player) + 1 - len(self.players)]

    @property
    def tricks(self) -> dict[str, int]:
        if self.result:
            return dict(zip(self.players, self.result, strict=True))
        return {player: self.winners.count(player) for player in self.players}

    @property
    def violations(self) -> tuple[Violation, ...]:
        proven = (breach for breach in self.breaches if not self._only_advised(breach))
        return (*proven, *(Violation(player, Duty.DECLARED) for player in self.declared))

    @property
    def remarks(self) -> tuple[Violation, ...]:
        return tuple(breach for breach in self.breaches if self._only_advised(breach))

    def ruling(self, violation: Violation) -> Ruling | None:
        player = violation.player
        general = (
            Ruling.WAIVED
            if player in self.waived
            else Ruling.UPHELD
            if player in self.upheld or violation.rule is Duty.DECLARED
            else None
        )
        return next((ruling for _, card, ruling in self.rulings if card == violation.card), general)

    def _only_advised(self, breach: Violation) -> bool:
        return breach.rule is Duty.ACE_LEAD and self.rules.ace_lead == "advised"

    @property
    def demands(self) -> tuple[Demand, ...]:
        """The duties of the player whose turn it is, and what they are only advised to do."""
        if self.turn_up and self.has_duties and not self.plays and self.rules.ace_lead == "advised":
            return duties.first_lead(self.trumps)
        return self._binding

    @property
    def _binding(self) -> tuple[Demand, ...]:
        if self.turn_up is None or not self.has_duties:
            return ()
        trumps, best = self.turn_up.suit, self.best and self.best.card
        led = self.trick[0].card.suit_when(trumps) if best else None
        return duties.binding(self.rules, trumps, led, best, not self.plays)

    @property
    def unseen(self) -> list[Card]:
        """The cards that have not appeared, the as and tres last."""
        seen = {self.turn_up, *(laid.card for laid in self.plays)}
        cards = (card for card in self.rules.deck if card not in seen)
        return sorted(cards, key=lambda card: (card.rank in (1, 3), card.rank))

    def need(self, player: str) -> int:
        if self.blind:
            return 1
        if player == self.dealer and self.postre:
            return 3
        return max(self.rules.need, 2) if player == self.dealer and self.forced else self.rules.need

    def legal_cards(self, held: Iterable[Card]) -> list[Card]:
        """Which of `held` the player whose turn it is may play."""
        cards, demands = list(held), self._binding
        return [card for card in cards if duties.allows(card, demands, cards)]

    def known_cards(self, player: str) -> list[Card]:
        """Those that the player has shown or spread, whether or not they have been played since."""
        spread = (card for holder, card in self.spread if holder == player)
        return [*dict(self.shown).get(player, ()), *spread]

    def seen(self, card: Card, player: str) -> bool:
        """Whether `card` is known to be somewhere other than in this player's hand."""
        if card == self.turn_up and not (player == self.dealer and self.turn_up_taken):
            return True
        for holder, cards in self.shown:
            if holder != player and card in cards:
                return True
        return card in [laid.card for laid in self.plays]
