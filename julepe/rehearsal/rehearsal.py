"""One rehearsal, from its first call to its verdict."""

from collections.abc import Iterable, Sequence
from typing import Any

from julepe.rehearsal import verdict
from julepe.rehearsal.round import Round, misfits
from julepe.rehearsal.signs import CardSigns, Strays
from julepe.rehearsal.verdict import Advice
from vision import area
from vision.area import Area
from vision.cards.recogniser import Recogniser
from vision.happenings import Happening, Laid
from vision.health.lapses import Health, Trouble
from vision.health.quality import Quality
from vision.pipeline import Pipeline


class Rehearsal:
    def __init__(
        self, players: Sequence[str], calling: bool, pipeline: Pipeline, recogniser: Recogniser
    ) -> None:
        self.round, self._pipeline = Round(players), pipeline
        self.calling = calling  # if not, people are still taking their cards
        self.advice: list[Advice] | None = None  # until the round is over
        self._signs: dict[str, CardSigns] = {}
        self._strays, self._quality, self._health = Strays(recogniser), Quality(), Health()

    @property
    def is_good(self) -> bool:
        return self.advice == []

    @property
    def seats(self) -> dict[str, float]:
        """Their bearings, unless those contradict the order of the names."""
        return {} if misfits(self.round.arms) else self.round.arms

    @property
    def area(self) -> Area:
        cards = self.round.cards
        return area.around([laid.sighting.corners for laid in cards.values()], list(cards))

    def see(self, happenings: Iterable[Happening], time: float) -> None:
        for laid in (one for one in happenings if isinstance(one, Laid)):
            player, moment = self.round.turn, self._pipeline.observer.moment
            if player and moment and self.round.take(laid, time):
                self._signs[player] = signs = CardSigns.of(laid.sighting.corners, moment.view)
                self._quality.note(laid.photo, signs.pixels)
                self._strays.look(self._pipeline, moment)

    def wait(self, trouble: Trouble | None, time: float) -> None:
        """Call after each frame, and also when none comes."""
        self._health.note(trouble, time)
        self.round.wait(time)
        if self.round.unseen and (moment := self._pipeline.observer.moment):
            self._strays.look(self._pipeline, moment)
            if missed := self._strays.missed:  # which may show why it was missed
                self._signs[self.round.unseen] = missed
        if self.round.turn is None:
            self.advice = self._verdict()

    def status(self) -> dict[str, Any]:
        played, advice = self.round, self.advice
        return {
            "turn": played.turn if self.calling else None,
            "again": played.again,
            "cards": {p: str(laid.sighting.card) for p, laid in list(played.cards.items())},
            "advice": None if advice is None else [one._asdict() for one in advice],
        }

    def _verdict(self) -> list[Advice]:
        """A poor picture explains a card that is missing, or an arm that is out of place."""
        if self.round.unseen and (trouble := self._health.trouble):
            return [Advice(trouble)]
        advice = verdict.of_the_camera(self._signs, self._strays.holders(self.round.arms))
        if not advice and self._quality.advice:
            advice = [Advice(self._quality.advice)]
        return advice or verdict.of_the_seats(self.round)
