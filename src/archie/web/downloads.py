"""Files for the browser to save."""

import itertools
from collections.abc import Iterator

from fastapi import Response
from fastapi.responses import StreamingResponse

_PHH = "application/toml; charset=utf-8"


def download(name: str, content: str | bytes, media_type: str = _PHH) -> Response:
    return Response(content, headers=_save_as(name), media_type=media_type)


def download_hands(name: str, texts: Iterator[str]) -> Response:
    """Stream a `.phhs` file in batches, since each piece costs a trip to a thread."""
    batches = iter(lambda: "".join(itertools.islice(texts, 100)), "")
    return StreamingResponse(batches, headers=_save_as(name), media_type=_PHH)


def _save_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}
