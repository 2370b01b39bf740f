"""Accounts."""

import unicodedata
from typing import Annotated

import strawberry
from pydantic import Field

from starpost.errors import conflict
from starpost.store import tables
from starpost_gateway.api.callers import Caller, Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.values import Input, Name

api = Feature("Accounts")


@strawberry.type
class Account:
    id: str
    name: str


@strawberry.input
class NewAccount(Input):
    name: Name
    password: Annotated[str, Field(min_length=8, max_length=256)]


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


@api.mutation("POST /v1/accounts", status=201)
async def create_account(visitor: Visitor, body: NewAccount) -> Account:
    """Sign up. A name may be in any script, and is matched without regard to case."""
    host, gateway = visitor.host, visitor.gateway
    await gateway.limit(host.settings.sign_up_rate, "sign-up", visitor.address)
    account = tables.Account(
        name=body.name,
        name_key=name_key(body.name),
        password_hash=await gateway.passwords.hash(body.password),
        created_at=host.now(),
    )
    async with host.store.writing() as db:
        await db.add(account, if_absent=True)
        if not await db.get(tables.Account, id=account.id):
            raise conflict("name_taken", "That name is taken.")
    return Account(id=account.id, name=account.name)


@api.query("GET /v1/me")
async def get_me(caller: Caller) -> Account:
    """The account that the token belongs to."""
    async with caller.host.store.reading() as db:
        account = await db.one(tables.Account, id=caller.account_id)
    return Account(id=account.id, name=account.name)
