import gc
import json
from argparse import Namespace

from julepe.reports.judged import report
from referee.doubt import Standing
from referee.game import by_hand
from referee.record import load_record, replay
from referee.refusal import Refusal
from referee.verdict import verdict


def run(options: Namespace) -> None:
    gc.disable()  # no cycles are made, and the collector would rescan every finished hand
    try:
        standing = Standing(
            list(by_hand(step.game for step in replay(load_record(options.record))))
        )
        print(
            json.dumps(verdict(standing))
            if options.json
            else "\n".join(report(standing, options.ledger, options.chip_value))
        )
    except Refusal as refusal:
        raise Refusal(f"{options.record}: {refusal}") from None
    finally:
        gc.enable()
