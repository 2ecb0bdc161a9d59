"""Shares out the cards seen in one trick among the players whose turns they could be.

Every way of doing so has a cost, in the units of `Seats.cost`, and the cheapest is believed. So a
smudge taken for a card, or a card that was missed, spoils one play and not those that follow.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from julepe.following.seats import Seats
from vision.happenings import Laid
from vision.sighting import SURE

PASSED = 0.3  # that a player is not in the hand, while nobody has said who is
OVERTAKEN = 5.5  # that a player has yet to play, though a later one has
MISSED = 9.0  # that a player's card was never seen
OUT_OF_ORDER, ALL_BUT_TOGETHER = 4.0, 0.25  # the latter in seconds, within which order says little
NOT_PLAYED = 11.0  # that a plainly read card which stays on the table is no play
HIDDEN = 5.0  # the same for one that is out of sight while the rest are not
CLOSE = 2.5  # another sharing within this cost of the best is reason to ask
_BEAM = 40


class Sharing(NamedTuple):
    cost: float
    cards: tuple[Laid | None, ...]  # for the players in turn; it may stop short of the last


def sharings(
    cards: Sequence[Laid],
    players: Sequence[str],
    seats: Seats,
    gap: float,
    complete: bool,
    hidden: Collection[int] = (),
) -> list[Sharing]:
    """Cheapest first. A player with no card costs `gap`; the last ones only if `complete`."""
    unused = {card: _cost_of_ignoring(card, card.track in hidden) for card in cards}
    beam = [Sharing(sum(unused.values()), ())]
    finished = [] if complete else list(beam)
    for player in players:
        fit = {card: seats.cost(player, card.bearings) - unused[card] for card in cards}
        grown = [Sharing(cost + gap, (*given, None)) for cost, given in beam]
        for cost, given in beam:
            latest = max((card.time for card in given if card), default=-float("inf"))
            for card in cards:
                if card not in given:
                    order = OUT_OF_ORDER * min(1, max(0, latest - card.time) / ALL_BUT_TOGETHER)
                    grown.append(Sharing(cost + fit[card] + order, (*given, card)))
        # Using a late card early looks cheap until the cards that it jumped are placed.
        beam = sorted(grown, key=lambda sharing: sharing.cost + _debt(sharing, cards))[:_BEAM]
        finished += [] if complete else [sharing for sharing in beam if sharing.cards[-1]]
    return sorted(beam if complete else finished, key=lambda sharing: sharing.cost)


def _debt(sharing: Sharing, cards: Sequence[Laid]) -> float:
    latest = max((card.time for card in sharing.cards if card), default=-float("inf"))
    return OUT_OF_ORDER * sum(card.time < latest and card not in sharing.cards for card in cards)


def _cost_of_ignoring(card: Laid, hidden: bool) -> float:
    seen = card.sighting
    if seen.confidence >= SURE:
        cost = NOT_PLAYED
    else:
        cost = 3 + 2 * seen.face_up + 2 * seen.confidence + 2 * (seen.showing > 0.88)
    return min(cost, HIDDEN) if hidden else cost


def rivals(ranked: Sequence[Sharing], players: Sequence[str]) -> dict[Laid, list[str]]:
    """The cards of the best sharing that a nearly as good one gives to others, and to whom."""
    best = {card: player for player, card in zip(players, ranked[0].cards, strict=False) if card}
    others: dict[Laid, list[str]] = {}
    for cost, given in ranked[1:]:
        for player, card in zip(players, given, strict=False):
            close = cost < ranked[0].cost + CLOSE
            if close and card and best.get(card, player) not in (player, *others.get(card, ())):
                others[card] = [*dict.fromkeys([*others.get(card, ()), player])]
    return others
