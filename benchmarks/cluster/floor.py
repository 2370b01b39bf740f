"""The least that a stored request can cost: a bare FastAPI route with one asyncpg insert."""

import asyncio
import contextlib
import os
import socket
import sys

import aiohttp
import asyncpg
from fastapi import FastAPI
from pydantic import BaseModel

from benchmarks.cluster.rig import cpu_ms, each_of


class Note(BaseModel):
    text: str


@contextlib.asynccontextmanager
async def lifespan(app):
    async with asyncpg.create_pool(os.environ["STARPOST_DATABASE_URL"]) as app.state.pool:
        yield


app = FastAPI(lifespan=lifespan)


@app.post("/")
async def store(note: Note) -> dict[str, int]:
    insert = "INSERT INTO floor (text) VALUES ($1) RETURNING id"
    return {"id": await app.state.pool.fetchval(insert, note.text)}


@contextlib.asynccontextmanager
async def floor_meter(rig):
    """Gives a function that measures the CPU milliseconds of one request."""
    await rig.db.execute("CREATE TABLE floor (id serial PRIMARY KEY, text text)")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "uvicorn", f"{__name__}:app", "--log-level=warning"),
            f"--fd={listener.fileno()}",
            pass_fds=[listener.fileno()],
            env=os.environ | rig.environment,
        )
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def cpu():
        return cpu_ms(server.pid) + cpu_ms(rig.postgres.process.pid)

    async def post(_):
        async with http.post("/", json={"text": "x" * 1000}) as reply:
            await reply.read()

    async def measure(requests=3000):
        before = cpu()
        await each_of(range(requests), post)
        return (cpu() - before) / requests

    try:
        async with aiohttp.ClientSession(address, raise_for_status=True) as http:
            await measure(200)
            yield measure
    finally:
        server.terminate()
        await server.wait()
