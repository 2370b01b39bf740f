"""Serves the web client.

Its files are under an address that holds a hash of them all, so browsers keep them for good.
Only the page, the manifest and the service worker, which name that address, are asked for again.
"""

import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import not_found
from starpost_gateway.api.routing import Endpoints
from starpost_web import SITE

endpoints = Endpoints()

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
_ENTRIES = {"/": "index.html", "/sw.js": "sw.js", "/manifest.webmanifest": "manifest.webmanifest"}
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "manifest", "worker")),
    *(f"{rule} 'none'" for rule in ("base-uri", "form-action", "frame-ancestors")),
    "require-trusted-types-for 'script'",
    "trusted-types worker",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class _Site:
    version: str
    files: dict[str, bytes]


@functools.cache
def _site() -> _Site:
    paths = sorted(path for path in SITE.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(SITE).as_posix(): path.read_bytes() for path in paths}
    version = hashlib.sha256(repr(files).encode()).hexdigest()[:12]
    listed = " ".join(f"/app/{version}/{name}" for name in files if name not in _ENTRIES.values())
    for name in _ENTRIES.values():
        text = files[name].decode().replace("@VERSION@", version).replace("@FILES@", listed)
        files[name] = text.encode()
    return _Site(version, files)


def _served(name: str, headers: dict[str, str]) -> Response:
    media_type = _MEDIA_TYPES[Path(name).suffix]
    return Response(_site().files[name], media_type=media_type, headers=_HEADERS | headers)


async def _entry(request: Request) -> Response:
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{_site().version}"'}
    if _site().version in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return _served(_ENTRIES[request.scope["route"].path], headers)


for _path in _ENTRIES:
    endpoints.add(f"GET {_path}", listed=False)(_entry)


@endpoints.add("GET /app/{version}/{name:path}", listed=False)
async def _file(version: str, name: str) -> Response:
    if name not in _site().files or name in _ENTRIES.values():
        raise not_found("not_found", "The web client has no such file.")
    # In a rolling upgrade a page may ask another release's gateway. Nobody must keep that answer.
    lasting = "public, max-age=31536000, immutable" if version == _site().version else "no-store"
    return _served(name, {"Cache-Control": lasting})
