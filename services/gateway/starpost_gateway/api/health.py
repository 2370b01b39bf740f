"""Probes for whatever supervises the gateway."""

from starlette.requests import Request

from starpost.monitoring import probes
from starpost_gateway.api.routing import Endpoints

endpoints = Endpoints()


@endpoints.add("GET /healthz", tags=["Health"])
async def check_alive(request: Request) -> dict[str, str]:
    """The process is answering."""
    probes.require_alive(request.state.gateway.host)
    return {"status": "ok"}


@endpoints.add("GET /readyz", tags=["Health"])
async def check_ready(request: Request) -> dict[str, str]:
    """The database and the bus are in reach."""
    await probes.require_ready(request.state.gateway.host)
    return {"status": "ok"}
