"""Hands new events to every open stream of this gateway, from one reading of the log.

A stream reads the log for itself until it has caught up, and again whenever it falls behind. So
the feed never waits for a reader, and keeps only a few events for each.
"""

import asyncio
import contextlib
from collections import Counter, defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator, Sequence
from datetime import timedelta

from starpost.errors import ApiError, unavailable
from starpost.host import Host
from starpost.shares import Shares
from starpost.store import audience
from starpost.store.audience import Follower
from starpost.store.numbering import number_events
from starpost.store.tables import Event
from starpost.tasks import repeating
from starpost_gateway.api.valid_tokens import invalid_token, lapsed_among, require_valid

BATCH = 200
MOST_WAITING = 200
QUIET_SECONDS = 15
MOST_WHEN_HALF_FULL = 20
"""A caller's streams, so that a few callers cannot take every place."""
SECONDS_PER_EVENT = 0.00005
"""About what it costs to hand an event to a stream. Sending it is measured."""
LOOK_EVERY = timedelta(milliseconds=50)
"""In live play, the next player waits up to this long to hear that it is their move."""
CHECK_TOKENS_EVERY = timedelta(seconds=1)


def _stopping() -> ApiError:
    return unavailable("This gateway is stopping. Connect again, from your last event.")


class Stream:
    def __init__(self, follower: Follower, digest: bytes | None, caller: str) -> None:
        self.follower = follower
        self.digest = digest
        self.caller = caller
        """The account or address whose limit of streams this one counts against."""
        self.waiting: list[Event] = []
        self.behind = True
        self.ended: ApiError | None = None
        self.woken = asyncio.Event()

    @property
    def topic(self) -> str | None:
        return self.follower.season_id or self.follower.game_id or self.follower.account_id

    def offer(self, events: Iterable[Event]) -> None:
        self.waiting += events
        if len(self.waiting) > MOST_WAITING:
            self.waiting, self.behind = [], True
        self.woken.set()

    def end(self, why: ApiError) -> None:
        self.ended = why
        self.woken.set()


class Feed:
    def __init__(self, host: Host, shares: Shares) -> None:
        self._host, self._shares = host, shares
        self._by_topic: defaultdict[str | None, set[Stream]] = defaultdict(set)
        self._by_caller: Counter[str] = Counter()
        self._open: set[Stream] = set()
        self._position = 0
        self._read_until = 0
        """The counter of events as it was before the log was last read to its end."""
        self._running = False

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._position = await number_events(self._host.store)
        async with (
            repeating(self._hand_out, LOOK_EVERY),
            repeating(lambda: self._end_lapsed(self._open), CHECK_TOKENS_EVERY),
        ):
            self._running = True
            try:
                yield
            finally:
                self._running = False
                for stream in self._open:
                    stream.end(_stopping())

    def require_room(self, stream: Stream) -> None:
        settings = self._host.settings
        most = settings.streams_per_caller
        if len(self._open) >= settings.streams / 2:
            most = min(most, MOST_WHEN_HALF_FULL)
        if self._by_caller[stream.caller] >= most:
            why = f"You may have {most:,} streams open at present. Close one."
            raise ApiError(429, "too_many_streams", why, retry_after=QUIET_SECONDS)
        if len(self._open) >= settings.streams:
            raise unavailable("This gateway has no room for another stream. Try again.")

    async def follow(self, stream: Stream, after: int) -> AsyncGenerator[Event | None, None]:
        """Yields each later event in order, and None after a quiet spell. Ends with an error."""
        with self._listening(stream):
            while not stream.ended:
                # A stream that is past its share falls behind, and catches up from the log.
                if wait := self._shares.seconds_to_wait(stream.caller):
                    await asyncio.sleep(min(wait, QUIET_SECONDS))
                    yield None
                    continue
                events = await self._next(stream, after)
                if events is None:
                    yield None
                for event in events or ():
                    # The feed may offer events that the stream has already read from the log.
                    if event.id > after and not stream.ended:
                        after = event.id
                        self._shares.charge(stream.caller, SECONDS_PER_EVENT)
                        yield event
            raise stream.ended

    async def _next(self, stream: Stream, after: int) -> Sequence[Event] | None:
        if stream.behind:
            # Cleared first, so that an overflow during the read is not forgotten.
            stream.behind = False
            # A client that hangs up must not break off a query, which would cost its connection.
            events = await asyncio.shield(self._read(stream, after))
            stream.behind |= len(events) == BATCH
            return events
        try:
            async with asyncio.timeout(QUIET_SECONDS):
                await stream.woken.wait()
        except TimeoutError:
            return None
        stream.woken.clear()
        events, stream.waiting = stream.waiting, []
        return [] if stream.behind else events

    async def _read(self, stream: Stream, after: int) -> list[Event]:
        async with self._host.store.reading() as db:
            events = await stream.follower.read(db, after, BATCH)
            if events and stream.digest:
                await require_valid(db, stream.digest, self._host.now())
        return events

    @contextlib.contextmanager
    def _listening(self, stream: Stream) -> Iterator[None]:
        if not self._running:
            raise _stopping()
        self._open.add(stream)
        self._by_topic[stream.topic].add(stream)
        self._by_caller[stream.caller] += 1
        try:
            yield
        finally:
            self._open.remove(stream)
            self._by_topic[stream.topic].remove(stream)
            self._by_caller[stream.caller] -= 1
            if not self._by_topic[stream.topic]:
                del self._by_topic[stream.topic]
            if not self._by_caller[stream.caller]:
                del self._by_caller[stream.caller]

    async def _hand_out(self) -> None:
        numbered = await number_events(self._host.store)
        if numbered != self._read_until:
            while await self._hand_out_batch() == BATCH:
                pass
            self._read_until = numbered

    async def _hand_out_batch(self) -> int:
        async with self._host.store.reading() as db:
            events = await audience.events_after(db, self._position, BATCH)
            # A stream that opens from here on reads these events for itself.
            audiences = await audience.audiences(db, events) if events and self._open else {}
        shares: defaultdict[Stream, list[Event]] = defaultdict(list)
        for event in events if audiences else ():
            for topic in (event.game_id or event.season_id, *audiences[event.id]):
                for stream in self._by_topic.get(topic, ()):
                    if stream.follower.sees(event, audiences[event.id]):
                        shares[stream].append(event)
        # Checked after the events were read, so that none is sent that followed a revocation.
        await self._end_lapsed(shares)
        for stream, share in shares.items():
            stream.offer(share)
        self._position = events[-1].id if events else self._position
        return len(events)

    async def _end_lapsed(self, streams: Iterable[Stream]) -> None:
        checked = {stream: stream.digest for stream in streams if stream.digest}
        if checked:
            async with self._host.store.reading() as db:
                lapsed = await lapsed_among(db, set(checked.values()), self._host.now())
            for stream, digest in checked.items():
                if digest in lapsed:
                    stream.end(invalid_token())
