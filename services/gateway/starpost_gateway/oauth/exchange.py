"""What an app calls for itself: tokens, revocation and discovery. Errors are as RFC 6749's."""

from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from oauthlib import oauth2
from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import ApiError
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Token
from starpost.store.tables.tokens import App, Grant
from starpost_gateway.accounts.tokens import stored_scopes
from starpost_gateway.api.callers import stranger, token_digest
from starpost_gateway.oauth import protocol
from starpost_gateway.oauth.apps import api

LARGEST_FORM = 16 << 10


async def form_of(request: Request) -> list[tuple[str, str]]:
    body = await request.body()
    if len(body) > LARGEST_FORM:
        raise ApiError(413, "body_too_large", "A form may have 16 KiB.")
    return parse_qsl(body.decode(errors="replace"))


@api.endpoints.add("POST /oauth/token", listed=False)
async def issue_tokens(request: Request) -> Response:
    try:
        parameters = protocol.known(await form_of(request))
        return _json(*await _exchange(stranger(request).host, parameters))
    except oauth2.OAuth2Error as error:
        return _json(error.status_code, error.json)
    except ApiError as error:
        return _json(400, oauth2.InvalidRequestError(error.detail).json)


async def _exchange(host: Host, parameters: list[tuple[str, str]]) -> tuple[int, str]:
    given, now = dict(parameters), host.now()
    async with host.store.writing() as db:
        app = await db.get(App, id=given.get("client_id", ""))
        held = await _held(db, app, protocol.secret_in(given), now) if app else None
        status, answer = protocol.exchange(app, held[0] if held else None, parameters)
        if held and status == 200:
            (grant, token), issued = held, msgspec.json.decode(answer)
            if grant.challenge is None and grant.digest == token_digest(protocol.secret_in(given)):
                until = now + protocol.REPEAT_WITHIN
                await db.update(grant, Grant, previous_digest=grant.digest, previous_until=until)
            await db.update(
                token,
                Token,
                digest=token_digest(issued["access_token"]),
                scopes=stored_scopes(issued["scope"].split()),
                expires_at=now + protocol.ACCESS_LIFE,
            )
            await db.update(
                grant,
                Grant,
                digest=token_digest(issued["refresh_token"]),
                challenge=None,
                expires_at=now + protocol.REFRESH_LIFE,
            )
    return status, answer


async def _held(db: Writer, app: App, secret: str, now: datetime) -> tuple[Grant, Token] | None:
    """A secret that has been used already may have been stolen, so it ends its whole grant."""
    found = await db.get(Grant, app_id=app.id, family=protocol.family_of(secret))
    token = await db.lock(Token, id=found.token_id) if found else None
    if token is None:
        return None
    grant, digest = await db.one(Grant, token_id=token.id), token_digest(secret)
    is_repeat = (
        digest == grant.previous_digest and grant.previous_until and now < grant.previous_until
    )
    if digest == grant.digest or is_repeat:
        return (grant, token) if now < grant.expires_at else None
    await db.delete(Token, id=token.id)
    return None


@api.endpoints.add("POST /oauth/revoke", listed=False)
async def revoke_tokens(request: Request) -> Response:
    """RFC 7009. Either kind of token ends both, and an unknown one is no error."""
    secret = dict(await form_of(request)).get("token")
    if secret is None:
        return _json(400, oauth2.InvalidRequestError("Missing token parameter.").json)
    async with stranger(request).host.store.writing() as db:
        if grant := await db.get(Grant, family=protocol.family_of(secret)):
            await db.delete(Token, id=grant.token_id)
        await db.delete(Token, digest=token_digest(secret))
    return _json(200, "{}")


@api.endpoints.add("GET /.well-known/oauth-authorization-server", listed=False)
async def describe_server(request: Request) -> dict[str, Any]:
    """RFC 8414."""
    issuer = str(request.base_url).rstrip("/")
    return {
        "issuer": issuer,
        "authorization_endpoint": f"{issuer}/oauth/authorize",
        "token_endpoint": f"{issuer}/oauth/token",
        "revocation_endpoint": f"{issuer}/oauth/revoke",
        "scopes_supported": protocol.GRANTABLE,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code", "refresh_token"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
    }


def _json(status: int, text: str) -> Response:
    return Response(text, status, {"Cache-Control": "no-store"}, "application/json")
