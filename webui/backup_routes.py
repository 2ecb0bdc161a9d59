"""The HTTP API of backups."""

from datetime import date

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from webui.ports import BackingUp
from webui.reading import given
from webui.routes import attached

MAX_BACKUP_BYTES = 16 * 2**30  # the caps on replays and photographs come to 10 GB


def backup_routes(backups: BackingUp) -> Blueprint:
    routes = Blueprint("backups", __name__, url_prefix="/api")

    @routes.get("/backup")
    def backup() -> Response:
        pieces = backups.pieces(request.args.get("parts", "all"))
        name = f"julepe-backup-{date.today()}.zip"
        return Response(pieces, mimetype="application/zip", headers=attached(name))

    @routes.post("/backup")
    def stage() -> ResponseReturnValue:
        request.max_content_length = MAX_BACKUP_BYTES
        return backups.stage(request.stream)

    @routes.post("/restore")
    def restore() -> ResponseReturnValue:
        news = backups.restore(given("token", str))
        return {"restored": news is None} | (news or {})

    return routes
