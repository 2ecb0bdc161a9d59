"""A request's body as a declared value, or the refusal that names what does not fit."""

import json
import re
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from flask import request
from msgspec import Struct, ValidationError, convert, defstruct

from referee.refusal import Refusal
from referee.rules import MOST_SEATS
from webui.bodies import MOST_CARDS, MOST_LINES, MOST_WORDS, Command
from webui.errors import Denied

T = TypeVar("T")
# msgspec's errors end with the field, as in "missing required field `id`" or "at `$.lines[0]`".
_FIELD = re.compile(r"(?:field `|`\$\.)(\w+)(\[?)")
_MOST_TEXTS = {"cards": MOST_CARDS, "seats": MOST_SEATS}
AWAIT_UPLOAD = "julepe.await_upload"  # in the WSGI environment, if the server has it


def expect_a_file(most_bytes: int) -> None:
    """For a body that somebody has chosen, and that must outlast a stall in the Wi-Fi."""
    request.max_content_length = most_bytes
    request.environ.get(AWAIT_UPLOAD, lambda: None)()


def body(declared: type[T] | UnionType) -> T:
    try:
        data = json.loads(request.get_data())
    except (ValueError, RecursionError):
        raise Denied("the request is not JSON", 400, code="not_json") from None
    return parsed(data if isinstance(data, dict) else {}, declared)


def given(name: str, kind: type[T]) -> T:
    """For a body of one field."""
    return getattr(body(defstruct("Body", [(name, kind)])), name)


def parsed(data: dict[str, Any], declared: type[T] | UnionType) -> T:
    try:
        return convert(data, declared)
    except UnicodeError:  # half of a surrogate pair, as a field's name or a tag
        raise Denied("the request is not JSON", 400, code="not_json") from None
    except ValidationError as error:
        name, within = _FIELD.findall(str(error))[-1]
    kind = _kind_of(name, declared)
    if isinstance(data.get(name), kind) and (refusal := _past_its_limits(name, within, declared)):
        raise refusal
    raise Refusal(
        "'{name}' must be given, as {kind}", code="field_type", name=name, kind=kind.__name__
    )


def _kind_of(name: str, declared: Any) -> type:
    """The plain type of a field. `do` is declared as a tag."""
    hints = map(get_type_hints, get_args(declared) or [declared])
    hint = next((fields[name] for fields in hints if name in fields), str)
    hint = hint if get_origin(hint) in (list, dict, None) else get_args(hint)[0]
    return get_origin(hint) or (dict if issubclass(hint, Struct) else hint)


def _past_its_limits(name: str, within: str, declared: Any) -> Refusal | None:
    """`within` is set if the fault lies in one of the field's items."""
    match name:
        case "do" if declared == Command:
            return Refusal("'do' is say, correct, insert, end or undo", code="unknown_command")
        case "do":
            tags = (action.__struct_config__.tag for action in get_args(declared))
            return Refusal("'do' is one of {all}", code="unknown_action", all=", ".join(tags))
        case "id":
            return Refusal("'id' has from 1 to 64 ASCII characters", code="request_id")
        case "source":
            return Refusal(
                "a source's name has up to 64 letters, digits and dashes", code="source_name"
            )
        case "lines" if not within:
            return Refusal(
                "a command has {most} lines at most", code="too_many_lines", most=MOST_LINES
            )
        case "seats" if within:
            return Refusal("a seat is [x, y], each from 0 to 1", code="seat_form")
        case "area":
            return Refusal(
                "the play area is four corners [x, y], each from 0 to 1, or none", code="area_form"
            )
        case "lines" | "players" | "options" | "cards" | "seats":
            most = _MOST_TEXTS.get(name, MOST_WORDS)
            return Refusal(
                "expected a list of up to {most} short texts", code="text_list", most=most
            )
    return None
