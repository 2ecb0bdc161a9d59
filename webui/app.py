"""The app factory: the gate that every request passes, and pairing."""

from pathlib import Path
from typing import Any

import segno
from flask import Flask, Response, g, jsonify, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue

from referee.books.keeper import Keeper
from referee.release import report_form, version
from referee.table import Writing
from webui.access import Access, Role
from webui.addresses import Addresses
from webui.backup_routes import backup_routes
from webui.book_routes import evening_routes, standings_routes
from webui.broadcast import Broadcast
from webui.camera_routes import camera_routes, deck_routes
from webui.errors import Denied, explain_errors
from webui.ports import BackingUp, Eyes
from webui.reading import given
from webui.replay_routes import replay_routes
from webui.routes import game_routes

MAX_COMMAND_BYTES = 32 * 1024
_HERE = Path(__file__).parent
# A wheel has them here; a checkout keeps them with the code that draws them.
FACES = _HERE / "faces" if (_HERE / "faces").is_dir() else _HERE.parent / "models/deck/faces"
_LAPTOP = "julepe-laptop"
# A Windows registry may give any of these a wrong type, and browsers then refuse the file.
_TYPES = {
    "": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
_OPEN = {"static", "page", "card", "pair_by_key", "pair_by_code"}
_FOR_WATCHERS = {
    "me",
    "game.state",
    "game.events",
    "game.evening",
    "game.export",
    "game.photo",
    "replays.replay",
    "evenings.evenings",
    "standings.table",
    "standings.sheet",
    "standings.player",
    "standings.hands",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def create_app(
    writer: Writing,
    eyes: Eyes,
    access: Access,
    addresses: Addresses,
    backups: BackingUp | None = None,
) -> Flask:
    app = Flask(__name__)
    app.json.sort_keys = False  # type: ignore[attr-defined]  # players keep their seating order
    app.config["MAX_CONTENT_LENGTH"] = MAX_COMMAND_BYTES
    broadcast = app.extensions["broadcast"] = Broadcast(writer, eyes)
    app.register_blueprint(game_routes(writer, keeper := Keeper(writer), eyes, broadcast))
    app.register_blueprint(camera_routes(writer, eyes))
    app.register_blueprint(deck_routes(writer, eyes))
    app.register_blueprint(replay_routes(writer, eyes.replays))
    app.register_blueprint(evening_routes(writer, keeper, eyes, broadcast))
    app.register_blueprint(standings_routes(keeper, broadcast))
    if backups:
        app.register_blueprint(backup_routes(backups))
    _guard(app, access, broadcast)
    explain_errors(app, broadcast)

    def paired(response: Any, key: str) -> Any:
        response.set_cookie(access.cookie, key, max_age=400 * 86400, httponly=True, samesite="Lax")
        return response

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/static/cards/<name>")
    def card(name: str) -> Response:
        return send_from_directory(FACES, name, max_age=86400)

    @app.get("/pair/<key>")
    def pair_by_key(key: str) -> ResponseReturnValue:
        view = next((f"#{view}" for view in ("film", "guide") if view in request.args), "")
        role, onward = access.role(key), redirect(f"/{view}")
        if role is Role.STRANGER:
            return redirect("/?link=unknown")
        if role < g.role and "only" not in request.args:  # the page asks which it is to be
            return redirect("/?link=watch")
        if "guide" in request.args:  # only the launcher opens that link
            onward.set_cookie(_LAPTOP, "1", httponly=True, samesite="Lax")
        return paired(onward, key)

    @app.post("/pair")
    def pair_by_code() -> ResponseReturnValue:
        if not access.check_code(given("code", str), request.remote_addr or ""):
            raise Denied("that is not the code", 403, code="wrong_code")
        return paired(jsonify({}), access.player_key)

    @app.get("/api/me")
    def me() -> ResponseReturnValue:
        if g.role is Role.PLAYER and _LAPTOP not in request.cookies:
            broadcast.note_another_device()
        return {"role": g.role.name.lower(), "version": version(), "report_form": report_form()}

    @app.get("/api/invitations")
    def invitations() -> ResponseReturnValue:
        at = addresses.at(request.args.get("host", ""))
        links = {
            "play": f"{at.page}/pair/{access.player_key}",
            "watch": f"{at.page}/pair/{access.watcher_key}",
            "film": f"{at.secure}/pair/{access.player_key}?film",
        }
        pictured = {
            use: {"url": url, "qr": segno.make(url).svg_data_uri(light="#fff")}
            for use, url in links.items()
        }
        return {"code": access.code, "address": at.page, "hosts": at.hosts, **pictured}

    return app


def _guard(app: Flask, access: Access, broadcast: Broadcast) -> None:
    @app.before_request
    def admit() -> None:
        if not access.is_our_host(request.host):
            raise Denied("this server is not known by that name", 403, code="unknown_host")
        foreign = (
            request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
            and request.endpoint not in _OPEN
        )
        if foreign or request.headers.get("Origin", request.host_url[:-1]) != request.host_url[:-1]:
            raise Denied("requests from other sites are refused", 403, code="other_site")
        g.role = access.role(access.key_in(request.cookies))
        if g.role is not Role.STRANGER:
            broadcast.visited.set()
        if request.endpoint in _OPEN:
            return
        if g.role is Role.STRANGER:
            raise Denied(
                "this device is not paired: scan the QR code or type the short code",
                401,
                code="unpaired",
            )
        if g.role is Role.WATCHER and request.endpoint not in _FOR_WATCHERS:
            raise Denied("this link only watches", 403, code="watch_only")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        is_a_file = request.endpoint in ("static", "page", "card") and response.status_code < 300
        if is_a_file and (known := _TYPES.get(Path(request.path).suffix)):
            response.mimetype = known
        return response
