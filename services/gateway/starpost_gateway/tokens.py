"""Signing in and out."""

import secrets
from typing import Annotated

import strawberry
from pydantic import Field

from starpost.errors import not_found, unauthorised
from starpost.store import tables
from starpost_gateway.accounts import name_key
from starpost_gateway.api.callers import Caller, Visitor, token_digest
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.values import Id, Input, Name

api = Feature("Tokens")


@strawberry.input
class Credentials(Input):
    name: Name
    password: Annotated[str, Field(max_length=256)]


@strawberry.type
class IssuedToken:
    id: str
    token: str


@api.mutation("POST /v1/tokens", status=201)
async def create_token(visitor: Visitor, body: Credentials) -> IssuedToken:
    """Sign in. The token is shown only this once."""
    host, gateway, key = visitor.host, visitor.gateway, name_key(body.name)
    guesses = (host.settings.wrong_password_rate, "wrong-password", visitor.address, key)
    await gateway.limit(host.settings.sign_in_rate, "sign-in", visitor.address)
    await gateway.limit(*guesses, count=False)
    async with host.store.reading() as reader:
        account = await reader.get(tables.Account, name_key=key)
    stored = account.password_hash if account else None
    if not await gateway.passwords.matches(body.password, stored) or account is None:
        await gateway.limit(*guesses)
        raise unauthorised("wrong_credentials", "The name or the password is wrong.")

    secret = "sp_" + secrets.token_urlsafe(32)
    token = tables.Token(account_id=account.id, digest=token_digest(secret), created_at=host.now())
    async with host.store.writing() as db:
        await db.add(token)
    visitor.headers["Cache-Control"] = "no-store"
    return IssuedToken(id=token.id, token=secret)


@api.mutation("DELETE /v1/tokens/{token}", status=204)
async def revoke_token(caller: Caller, token: Id) -> None:
    """Revoke one of your tokens by its id, or sign out with the id `current`."""
    token_id = caller.token.id if token == "current" else token
    async with caller.host.store.writing() as db:
        if not await db.delete(tables.Token, id=token_id, account_id=caller.account_id):
            raise not_found("unknown_token", "You have no token with that id.")
