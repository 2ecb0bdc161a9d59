"""The error that is meant for the user's eyes."""

from collections.abc import Mapping

from referee.catalogue import CODES, SPANISH


class Phrase(str):
    """A part of a refusal that is translated with it, as a name is not."""


class Refusal(ValueError):
    """What was asked cannot be done; the message says why. `values` fill its braces."""

    def __init__(self, *message: object, **values: object) -> None:
        self._template, self._values = str(message[0]) if message else "", values
        super().__init__(*((self._worded({}),) if values else message))

    @property
    def code(self) -> str | None:
        return CODES.get(self._template)

    @property
    def facts(self) -> dict[str, int | str]:
        return {name: v if isinstance(v, int) else str(v) for name, v in self._values.items()}

    @property
    def spanish(self) -> str:
        return self._worded(SPANISH)

    def _worded(self, catalogue: Mapping[str, str]) -> str:
        def worded(value: object) -> object:
            if isinstance(value, Refusal):
                return value._worded(catalogue)
            return catalogue.get(value, value) if isinstance(value, Phrase) else value

        template = catalogue.get(self._template, self._template)
        values = {name: worded(value) for name, value in self._values.items()}
        return template.format(**values) if values else template
