"""What a croupier would say, as values. Only what is beyond doubt is called."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from referee.debts import settling
from referee.doubt import Standing, Topic
from referee.entry import Entry
from referee.evening import Evening
from referee.events import Deal, In, Play, Right
from referee.game import Game
from referee.hand import Hand, Ruling, Violation
from referee.pot import Reason, fall_cost
from referee.refusal import Refusal

_SAUCER = ""  # which is no player's name
_MOVING_NO_COIN = Reason.BUY_IN, Reason.LEFT, Reason.PAID


class Kind(StrEnum):
    """Any other call has the `Reason` of its ledger lines for a kind."""

    CORRECTION = "correction"
    TRUMPS = "trumps"  # `about` is the suit
    BINDING = "binding"  # `about` is the hand's kind, if that is not the ordinary one
    COST = "cost"  # of a julepe
    CARD = "card"  # `about` is the card
    TRICK = "trick"
    RENUNCIO = "renuncio"
    DEALS = "deals"  # next; `about` is "again" after a redeal
    QUESTION = "question"


class Call(NamedTuple):
    kind: Kind | Reason
    hand: int
    players: tuple[str, ...] = ()
    chips: int = 0  # for each of them: from the saucer, or into it if negative
    payee: str | None = None  # who takes the saucer's place
    about: str = ""
    violation: Violation | None = None
    late: bool = False  # it is of an earlier hand than the last

    @property
    def moves_coins(self) -> bool:
        return isinstance(self.kind, Reason) or self.kind is Kind.CORRECTION


class Key(NamedTuple):
    """What a call is of. A second call with the same key is made only if it differs."""

    kind: Kind
    hand: int
    which: Hashable = None


def payments(evening: Evening, standing: Standing, game: Game) -> tuple[Call, ...]:
    """A call for each line of a hand's ledger that moves coins, and rests on no guess."""
    unsure = set[Reason]()
    if game.hand and not (standing.paid(game) and game.hand.over):
        guessed = {type(e.event) for e in _entries(evening, game) if e.in_question}
        unsure |= {Reason.STAKE, Reason.WIDOW} if Deal in guessed else set()
        unsure |= {Reason.WIDOW} if In in guessed else set()
    lines, calls = iter(standing.ledger(game)), list[Call]()
    for player, chips, reason in lines:
        payee = next(lines).player if reason is Reason.GIVE else None
        if reason not in (*unsure, *_MOVING_NO_COIN):
            calls.append(Call(reason, game.number, (player,), chips, payee))
    return tuple(calls)


def next_stakes(standing: Standing) -> list[Call]:
    """Those that the next deal will call, as things stand between hands."""
    game = standing.hands[-1]
    if not (game.next_dealer and standing.paid(game)):
        return []
    try:
        lines = game.apply(Deal(game.next_dealer)).paid_in
    except Refusal:
        return []
    return grouped(Call(line.reason, game.number + 1, (line.player,), line.chips) for line in lines)


def correction(made: Iterable[Call], due: Iterable[Call], hand: int) -> list[Call]:
    """The fewest handings-over that leave the coins as if `due` had been called, and not `made`."""
    owed = dict[str, int]()
    for sign, calls in (1, due), (-1, made):
        for call in calls:
            for player in call.players:
                for party, side in (player, sign), (call.payee or _SAUCER, -sign):
                    owed[party] = owed.get(party, 0) + side * call.chips
    return [
        Call(Kind.CORRECTION, hand, (payee,), chips)
        if payer == _SAUCER
        else Call(Kind.CORRECTION, hand, (payer,), -chips, payee or None)
        for payer, payee, chips in sorted(settling(owed))
    ]


def grouped(calls: Iterable[Call]) -> list[Call]:
    """Players who pay or collect alike share one call."""
    groups = list[Call]()
    for call in calls:
        for place, group in enumerate(groups):
            alike = group._replace(players=call.players) == call
            if alike and not set(call.players) & set(group.players):
                groups[place] = group._replace(players=(*group.players, *call.players))
                break
        else:
            groups.append(call)
    return groups


def renuncios(standing: Standing, game: Game) -> Iterator[tuple[Key, Call]]:
    for found in standing.violations(game):
        if game.hand and game.hand.ruling(found) is not Ruling.WAIVED:
            call = Call(Kind.RENUNCIO, game.number, (found.player,), violation=found)
            yield Key(Kind.RENUNCIO, game.number, (found.player, found.card)), call


def of_the_play(evening: Evening, standing: Standing) -> Mapping[Key, Call]:
    """All that holds just now, besides payments and renuncios."""
    game, number, calls = evening.game, evening.game.number, dict[Key, Call]()
    if game.hand:
        calls |= _of_the_hand(evening, standing, game.hand)
    decided = number not in standing.doubtful and not standing.awaits_widow
    if game.between_hands and game.next_dealer and decided:
        again = "again" if game.hand and game.hand.redeal else ""
        calls[Key(Kind.DEALS, number)] = Call(Kind.DEALS, number, (game.next_dealer,), about=again)
    for place in evening.asking[:1]:
        # Its key changes as each hand ends, so that a question which is ignored is put again.
        entry, ended = evening.entries[place], number - (not game.between_hands)
        key = Key(Kind.QUESTION, ended, (entry.id, entry.question and entry.question.about))
        calls[key] = Call(Kind.QUESTION, evening.games[place + 1].number)
    return calls


def _of_the_hand(evening: Evening, standing: Standing, hand: Hand) -> dict[Key, Call]:
    game, entries, calls = evening.game, _entries(evening, evening.game), dict[Key, Call]()
    doubts = [entry for entry in entries if entry.in_question]
    guessed = {type(entry.event) for entry in doubts}

    def add(kind: Kind, *who: str, chips: int = 0, about: str = "", which: Hashable = None) -> None:
        calls[Key(kind, game.number, which)] = Call(kind, game.number, who, chips, about=about)

    if Deal in guessed:
        return calls
    if not hand.over:
        if hand.turn_up:
            add(Kind.TRUMPS, about=hand.trumps)
        if hand.kind and not any(issubclass(kind, Right) for kind in guessed):
            add(Kind.BINDING, hand.dealer, about=hand.kind)
        if standing.paid(game) and In not in guessed and _cost_is_known(hand, entries):
            add(Kind.COST, chips=fall_cost(hand, game.played_for))
    last = entries[-1]
    if isinstance(last.event, Play) and hand.plays and not last.question and In not in guessed:
        player, card, trick, _ = hand.plays[-1]
        add(Kind.CARD, player, about=str(card), which=(trick, player))
    if hand.winners and not (hand.result or hand.void) and _trick_is_known(hand, doubts):
        add(Kind.TRICK, hand.winners[-1], which=len(hand.winners))
    return calls


def _trick_is_known(hand: Hand, doubts: Iterable[Entry]) -> bool:
    """The last that is complete. Neither the widow nor another trick changes its winner."""
    cards = {laid.card for laid in hand.plays if laid.trick == len(hand.winners)}
    events = (entry.event for entry in doubts if not entry.asks(Topic.WIDOW))
    return all(isinstance(event, Play) and event.card not in cards for event in events)


def _cost_is_known(hand: Hand, entries: Iterable[Entry]) -> bool:
    """It may go by how many are in, which the camera knows only when a trick is complete."""
    if hand.rules.fall == "pot" or hand.winners:
        return True
    return hand.decided and not any(isinstance(e.event, In) and e.inferred for e in entries)


def _entries(evening: Evening, game: Game) -> Sequence[Entry]:
    span = evening.span_of(game.number)
    return evening.entries[span.start : span.stop]
