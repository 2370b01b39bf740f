"""Shows what the proxy says of a caller, for `starpost doctor`."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from starpost_gateway.api.routing import Endpoints

endpoints = Endpoints()


@endpoints.add("GET /my-address", listed=False)
async def show_address(request: Request) -> Response:
    """Rates are counted by `taken_for`. `forwarded_for` is the caller as the first proxy saw it."""
    seen = {
        "taken_for": request.client.host if request.client else "",
        "forwarded_for": request.headers.get("X-Forwarded-For", "").partition(",")[0].strip(),
    }
    return JSONResponse(seen, headers={"Cache-Control": "no-store"})
