"""Probes for whatever supervises the gateway."""

from fastapi import APIRouter, Request
from sqlalchemy import select

from starpost.errors import unavailable
from starpost.host import Host

router = APIRouter(tags=["Health"])


@router.get("/healthz")
async def check_alive() -> dict[str, str]:
    """The process is answering."""
    return {"status": "ok"}


@router.get("/readyz")
async def check_ready(request: Request) -> dict[str, str]:
    """The database and the bus are in reach."""
    host: Host = request.state.gateway.host
    async with host.store.reading() as db:
        await db.execute(select(1))
    if not host.bus.connected:
        raise unavailable("The bus is out of reach.")
    return {"status": "ok"}
