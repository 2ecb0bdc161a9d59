"""The HTTP API of backups."""

from datetime import date

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webui.downloads import delivered
from webui.ports import BackingUp
from webui.reading import expect_a_file, given

MAX_BACKUP_BYTES = 16 * 2**30  # the caps on replays and photographs come to 10 GB


def backup_routes(backups: BackingUp) -> Blueprint:
    routes = Blueprint("backups", __name__, url_prefix="/api")

    @routes.get("/backup")
    @routes.post("/backup/save")
    def backup() -> ResponseReturnValue:
        pieces = backups.pieces(request.args.get("parts", "all"))
        return delivered(pieces, f"julepe-backup-{date.today()}")

    @routes.post("/backup")
    def stage() -> ResponseReturnValue:
        expect_a_file(MAX_BACKUP_BYTES)
        return backups.stage(request.stream)

    @routes.post("/restore")
    def restore() -> ResponseReturnValue:
        news = backups.restore(given("token", str))
        return {"restored": news is None} | (news or {})

    return routes
