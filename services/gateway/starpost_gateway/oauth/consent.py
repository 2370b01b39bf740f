"""The page on which a player signs in and lets an app in, or turns it away."""

from collections.abc import Iterable
from urllib.parse import urlencode, urlsplit

from oauthlib import oauth2
from pydantic import TypeAdapter, ValidationError
from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import ApiError, not_found
from starpost.store import tables
from starpost.store.tables.tokens import App, Grant
from starpost_gateway import pages
from starpost_gateway.accounts import tokens
from starpost_gateway.accounts.accounts import NewAccount, create_account
from starpost_gateway.api.arguments import invalid_request, require_storable
from starpost_gateway.api.callers import Visitor, stranger, token_digest
from starpost_gateway.api.scopes import MEANINGS
from starpost_gateway.oauth import protocol
from starpost_gateway.oauth.apps import api
from starpost_gateway.oauth.exchange import form_of
from starpost_gateway.oauth.protocol import Asked

_NEW_ACCOUNT = TypeAdapter(NewAccount)


@api.endpoints.add("GET POST /oauth/authorize", listed=False)
async def authorize(request: Request) -> Response:
    """The form holds the password and there is no cookie, so no other site can forge consent."""
    visitor = stranger(request)
    try:
        parameters = protocol.known(request.query_params.multi_items())
        async with visitor.host.store.reading() as db:
            app = await db.get(App, id=dict(parameters).get("client_id", ""))
        asked = protocol.read_request(app, parameters)
    except (oauth2.FatalClientError, ApiError, ValueError) as error:
        why = getattr(error, "description", None) or str(error)
        return pages.page("refused.html", 400, why=why, back=None)
    except oauth2.OAuth2Error as error:
        # Anybody can register an app, so redirecting unasked would lend this server's name to any
        # site (RFC 9700, 4.11.2).
        uri = str(error.redirect_uri)
        back = {"back": _with_query(uri, error.twotuples), "target": _target_of(uri)}
        return pages.page("refused.html", 400, why=error.description or error.error, **back)
    if request.method == "GET":
        return await _form(visitor, asked)

    form = dict(await form_of(request))
    state = [("state", asked.state)] if asked.state else []
    if form.get("answer") not in ("allow", "sign_up"):
        return _back_to(asked.redirect_uri, [("error", "access_denied"), *state])
    try:
        code = await _grant(visitor, asked, await signed_in(visitor, form))
    except ApiError as error:
        return await _form(visitor, asked, error, form.get("name", ""))
    return _back_to(asked.redirect_uri, [("code", code), *state])


async def _form(
    visitor: Visitor, asked: Asked, error: ApiError | None = None, name: str = ""
) -> Response:
    async with visitor.host.store.reading() as db:
        owner = await db.one(tables.Account, id=asked.app.owner_id)
    return pages.page(
        "consent.html",
        # A 401 would have to name an HTTP authentication scheme.
        200 if error is None else 403 if error.status == 401 else error.status,
        app=asked.app.name,
        owner=owner.name,
        target=_target_of(asked.redirect_uri),
        powers=[MEANINGS[scope] for scope in asked.scopes],
        error=error,
        name=name,
    )


async def signed_in(visitor: Visitor, form: dict[str, str]) -> tables.Account:
    name, password = form.get("name", ""), form.get("password", "")
    require_storable([name, password], "name or password")
    if form["answer"] == "sign_up":
        try:
            account = _NEW_ACCOUNT.validate_python({"name": name, "password": password})
        except ValidationError as error:
            raise invalid_request(error.errors()) from None
        await create_account(visitor, account)
    return await tokens.authenticate(visitor, name, password)


async def _grant(visitor: Visitor, asked: Asked, account: tables.Account) -> str:
    """The token exists from now on, so that whatever revokes tokens also voids the code."""
    now, code = visitor.host.now(), protocol.next_secret()
    token = tables.Token(
        account_id=account.id,
        digest=token_digest(tokens.new_secret()),
        label=asked.app.name,
        scopes=tokens.stored_scopes(asked.scopes),
        created_at=now,
        expires_at=now,
    )
    grant = Grant(
        token_id=token.id,
        app_id=asked.app.id,
        family=protocol.family_of(code),
        digest=token_digest(code),
        scopes=token.scopes or [],
        challenge=asked.challenge,
        redirect_uri=asked.redirect_uri,
        expires_at=now + protocol.CODE_LIFE,
    )
    async with visitor.host.store.writing() as db:
        await tokens.hold_account(db, account)
        if not await db.lock(App, id=asked.app.id):
            raise not_found("unknown_app", "The app has just been deleted.")
        await db.add(token)
        await db.add(grant)
    return code


def _target_of(uri: str) -> str | None:
    """What to tell a player of where a redirect URI leads."""
    parts = urlsplit(uri)
    return parts.hostname if parts.scheme in ("http", "https") else f"{parts.scheme}:"


def _with_query(uri: str, parameters: Iterable[tuple[str, str | None]]) -> str:
    """Appended as text, since `urlunsplit` respells an app's own scheme."""
    return uri + ("&" if "?" in uri else "?") + urlencode(list(parameters))


def _back_to(uri: str, parameters: Iterable[tuple[str, str | None]]) -> Response:
    """A 303, so that the browser does not send the form with the password on."""
    location = _with_query(uri, parameters)
    return Response(None, 303, {"Location": location, "Cache-Control": "no-store"})
