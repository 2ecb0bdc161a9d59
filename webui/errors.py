"""Every refusal as JSON: in both languages, with its code and its facts."""

import json
from typing import Any

from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from referee.books.changes import Unagreed
from referee.books.identities import Unidentified
from referee.corrections import Unconfirmed
from referee.journal import JournalError
from referee.notation import words_of
from referee.refusal import Refusal
from referee.table import Outdated
from webui.access import TooManyGuesses
from webui.book_views import doubts_json
from webui.broadcast import Broadcast


class Denied(Refusal):
    """A refusal with a status of its own."""

    def __init__(self, message: str, status: int, code: str, **values: object) -> None:
        super().__init__(message, code=code, **values)
        self.status = status


def _answer(refusal: Refusal, status: int, **more: Any) -> ResponseReturnValue:
    worded = {"error": str(refusal), "error_es": refusal.spanish}
    return worded | {"code": refusal.code, "facts": refusal.facts} | more, status


def explain_errors(app: Flask, broadcast: Broadcast) -> None:
    @app.errorhandler(HTTPException)
    def refused_request(error: HTTPException) -> ResponseReturnValue:
        if (status := error.code or 500) == 413:
            most = request.max_content_length or 0
            size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} KB"
            over = Refusal(
                "this is over the limit of {size} ({most} bytes)",
                code="too_large",
                size=size,
                most=most,
            )
            return _answer(over, status)
        return _answer(
            Refusal("{reason}", code="http", reason=error.description, number=status), status
        )

    @app.errorhandler(Refusal)
    def refused(error: Refusal) -> ResponseReturnValue:
        usual = 413 if error.code == "large_picture" else 422
        return _answer(error, error.status if isinstance(error, Denied) else usual)

    @app.errorhandler(Unconfirmed)
    def unconfirmed(error: Unconfirmed) -> ResponseReturnValue:
        return _answer(error, 422, also=[words_of(event) for event in error.also])

    @app.errorhandler(Unagreed)
    def unagreed(error: Unagreed) -> ResponseReturnValue:
        debts = [difference._asdict() for difference in error.differences]
        return _answer(error, 422, debts=debts, token=error.token)

    @app.errorhandler(Unidentified)
    def unidentified(error: Unidentified) -> ResponseReturnValue:
        return _answer(error, 422, doubts=doubts_json(error.doubts))

    @app.errorhandler(Outdated)
    def outdated(_: Outdated) -> ResponseReturnValue:
        refusal = Refusal("the game has changed since this screen saw it", code="outdated")
        return _answer(refusal, 409, state=json.loads(broadcast.state()))

    @app.errorhandler(TooManyGuesses)
    def guessing(_: TooManyGuesses) -> ResponseReturnValue:
        return _answer(
            Refusal(
                "too many wrong codes: wait five minutes, or scan the QR code",
                code="too_many_codes",
            ),
            429,
        )

    @app.errorhandler(OSError)
    def not_saved(error: OSError) -> ResponseReturnValue:
        known = isinstance(error, JournalError) and error.refusal
        return _answer(known or Refusal("{cause}", code="not_saved", cause=error), 507)
