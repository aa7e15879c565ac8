"""The two commonest replies."""

from typing import Any

from tracker.cli import text
from tracker.cli.framework import Reply
from tracker.views import payloads
from tracker.views.records import Report


def reported(report: Report) -> Reply:
    return Reply(text.report(report), payloads.reply(report))


def said(sentence: str, **data: Any) -> Reply:
    return Reply([sentence], {**data, "text": [sentence]})
