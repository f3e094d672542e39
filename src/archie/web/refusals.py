"""Saying no: in JSON to a page's script, and with a page to someone who opened a link."""

import html

from fastapi.responses import HTMLResponse, JSONResponse, Response

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Archie</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/css/tokens.css">
<link rel="stylesheet" href="/static/css/base.css">
<main class="message panel"><h1>Archie</h1><p>{words}</p>{form}</main>
"""


def refusal(path: str, status: int, reason: str) -> Response:
    if path.startswith(("/api/", "/static/")):
        return JSONResponse({"detail": reason}, status)
    return message_page(status, f"{reason[0].upper()}{reason[1:]}.")


def message_page(status: int, words: str, button: str = "") -> HTMLResponse:
    """The `button` posts to the page's own address."""
    form = f'<form method="post"><button>{html.escape(button)}</button></form>' if button else ""
    return HTMLResponse(_PAGE.format(words=html.escape(words), form=form), status)
