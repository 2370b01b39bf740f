"""Who is calling. An operation's first parameter says whether that may be anybody."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from starpost.host import Host
from starpost.metering import meter
from starpost.sandbox import Sandbox
from starpost.shares import Payer, Shares, payer
from starpost.store import keyed, quotas
from starpost.store.games import StoredGame, locked_game
from starpost.store.keyed import KeyedAttempt
from starpost.store.queries import Writer
from starpost.store.tables import Account, Token
from starpost.store.tables.accounts import Quota
from starpost_gateway.accounts.passwords import Passwords
from starpost_gateway.api.downloads import Downloads
from starpost_gateway.api.feed import Feed
from starpost_gateway.api.large_bodies import LargeBodies
from starpost_gateway.api.rates import Rates
from starpost_gateway.api.reads_in_hand import ReadsInHand
from starpost_gateway.api.valid_tokens import invalid_token, valid_token
from starpost_gateway.reports.views import Views

OWN_PART_OF_BURST = 1 / 6
"""Work on the event loop delays everybody, so a caller may do less of it at once."""


class Gateway:
    """The state that all requests to one gateway share."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.sandbox = Sandbox(host)
        self.passwords = Passwords()
        self.own_shares = Shares(host.settings, part=OWN_PART_OF_BURST)
        """Of this process's own CPU. `host.shares` are of its children's."""
        self.feed = Feed(host, self.own_shares)
        self.turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.reads_in_hand = ReadsInHand()
        self.large_bodies = LargeBodies()
        self.downloads = Downloads(self.own_shares)
        self.views = Views(host)
        self.join_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """By game, so that this replica's requests to join one do not overtake each other."""
        self.rates = Rates()

    async def limit(self, rate: str, *key: str) -> None:
        """Refuses a caller who is over the rate. Each replica counts for itself."""
        self.rates.admit(rate, *key)


@dataclass
class Visitor:
    """Anybody, signed in or not."""

    gateway: Gateway
    address: str
    token: Token | None
    headers: dict[str, str]
    """For the HTTP response."""

    @property
    def host(self) -> Host:
        return self.gateway.host

    @property
    def account_id(self) -> str | None:
        return self.token.account_id if self.token else None

    @property
    def limited(self) -> bool:
        """Its token lacks the scope `account`."""
        return self.token is not None and self.token.scopes is not None

    @property
    def payer_name(self) -> str:
        return self.account_id or self.address

    async def pay(self, writes: bool = False) -> None:
        """Admits a call, and has its work charged to this visitor.

        One that `writes` has twice the allowance, so that whoever has read too much can still save.
        """
        name, known = self.payer_name, payer.get()
        if own := meter.get():
            own.name = name
        self.gateway.rates.admit(self.host.settings.request_rate, "request", name)
        self.gateway.own_shares.admit(name, bursts=2 if writes else 1)
        payer.set(Payer(name, known.expected_seconds if known else 0))
        if not writes:
            await self.gateway.reads_in_hand.wait_for_turn(name)

    @asynccontextmanager
    async def one_at_a_time(self) -> AsyncIterator[None]:
        """For costly work. Each is charged before this visitor's next is let in."""
        async with self.gateway.turns.setdefault(self.payer_name, asyncio.Lock()):
            self.gateway.own_shares.admit(self.payer_name)
            yield

    def as_stranger(self) -> "Visitor":
        return Visitor(self.gateway, self.address, None, self.headers)


@dataclass
class Caller(Visitor):
    """Somebody with a valid token."""

    token: Token
    keyed: KeyedAttempt | None = None
    """The call's idempotency key. Pass it to any other service that writes for this call."""

    @property
    def account_id(self) -> str:
        return self.token.account_id

    @asynccontextmanager
    async def writing(self, *, lock_account: bool = False) -> AsyncIterator[Writer]:
        """The transaction in which an operation writes for this caller.

        It comes wholly before or after the deletion of the account, and it records under the
        idempotency key that the call has taken effect. What it adds is charged to the account.
        With `lock_account` it also excludes the account's other transactions, which it must do
        in order to change the account's row or to count against a quota.
        """
        async with self.host.store.writing() as db:
            account = await db.lock(Account, shared=not lock_account, id=self.account_id)
            if account is None or account.deleted_at:
                raise invalid_token()
            yield db
            await quotas.charge_own_write(db, self.host.now(), self.account_id)
            await keyed.mark(db, self.keyed)

    async def require_room(self, quota: Quota) -> None:
        """Refuses early what the transaction would refuse, before any work is done for it."""
        async with self.host.store.reading() as db:
            await quotas.require_room(db, self.host.now(), self.account_id, quota)

    @asynccontextmanager
    async def changing(self, game_id: str) -> AsyncIterator[StoredGame]:
        """`writing`, with this game locked."""
        async with self.writing() as db, locked_game(self.host, db, game_id) as stored:
            yield stored


def token_digest(token: str) -> bytes:
    """The hash under which a token is stored. Tokens are random, so a fast hash is enough."""
    return hashlib.sha256(token.encode()).digest()


def stranger(connection: HTTPConnection) -> Visitor:
    address = connection.client.host if connection.client else "unknown"
    return Visitor(connection.state.gateway, address, None, {})


async def identify(connection: HTTPConnection, authorization: str | None = None) -> Visitor:
    """Pass `authorization` where it came another way than in the header."""
    visitor = stranger(connection)
    authorization = authorization or connection.headers.get("authorization")
    if authorization is None:
        return visitor
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise invalid_token()
    token = await valid_token(visitor.host.store, token_digest(secret.strip()), visitor.host.now())
    return Caller(visitor.gateway, visitor.address, token, {})
