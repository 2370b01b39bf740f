"""Notices when players could not submit. `starpost.game.clock` gives that time back.

A pulse takes the way that a sheet takes: from a gateway, over the bus, through the orders service
and into the database. It also says whether the gateway has reached the public URL. `Pulse.at` is
the time until which all is known: each gateway and the public URL have been heard from since, and
every gap before it is an `Outage`. No step closes on a deadline that is later than that.
"""

import asyncio
import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlmodel import col, delete, select

from starpost.bus.base import Question
from starpost.bus.messages import PULSE_ANY_GATEWAY, PulseSent, pulse_gateway
from starpost.errors import ApiError
from starpost.game.clock import LAST_MINUTES
from starpost.host import Host
from starpost.settings import Settings
from starpost.store.queries import Reader, Writer
from starpost.store.tables.deadlines import Cause, GatewayPulse, Outage, Pulse

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 5
WEEK = timedelta(days=7)
"""The period to which `Settings.public_outage_limit` applies."""


def interval(settings: Settings) -> timedelta:
    return min(settings.pulse_every, settings.outage_after / 4)


def shortest_gap(settings: Settings) -> timedelta:
    """A pulse that is merely a little late leaves no gap."""
    return interval(settings) * 2.5


def _wait_for_silent_gateway(settings: Settings) -> timedelta:
    """A frozen gateway may hold sheets that it has not read, so deadlines wait for it to wake.

    They stop waiting a little before that would count as an outage of the whole server.
    """
    return max(shortest_gap(settings), min(settings.outage_after, LAST_MINUTES) * 0.9)


async def ask_for_pulses(host: Host) -> None:
    """Asks every gateway for a pulse now. Only the database says whether they arrived."""

    async def is_gone(asking: Question[list[str], None], gone: list[str]) -> bool:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await host.bus.ask(asking, gone)
        except (ApiError, TimeoutError) as error:
            log.debug("a gateway gave no pulse: %r", error)
            return isinstance(error, ApiError)
        return False

    async with host.store.reading() as db:
        known = [each.gateway for each in await db.find(GatewayPulse)]
    answers = await asyncio.gather(*(is_gone(pulse_gateway(each), []) for each in known))
    gone = [gateway for gateway, silent in zip(known, answers, strict=True) if silent]
    if gone or not known:
        await is_gone(PULSE_ANY_GATEWAY, gone)


async def record_pulse(host: Host, sent: PulseSent, tried_saving: bool = False) -> None:
    """`tried_saving` says that all that a save needs has just been seen to work."""
    async with host.store.writing() as db:
        last = await _lock_pulse(host, db)
        if last.fault and not tried_saving:
            return
        heard = {each.gateway: each.at for each in await db.find(GatewayPulse)}
        latest = max(heard.values(), default=last.at)
        now, shortest = max(host.now(), latest), shortest_gap(host.settings)
        longest = shortest if now - latest > shortest else _wait_for_silent_gateway(host.settings)
        lost = [
            name
            for name, at in heard.items()
            if name in sent.gone or now - at > (shortest if name == sent.gateway else longest)
        ]
        troubled = [heard[name] for name in lost]
        if sent.stumbled or last.fault:
            troubled.append(heard.get(sent.gateway, latest))

        public_at, gaps = await _follow_public_url(host, db, last, sent, latest, now)
        if now - latest > shortest:
            gaps.append((latest, now, Cause.server))
        # Trouble is on record only until a larger gap covers it, as the public URL's open one will.
        covers = [began for began, _, _ in gaps]
        covers += [public_at] if public_at and now - public_at > 2 * shortest else []
        if troubled and (not covers or min(covers) - min(troubled) > shortest):
            gaps.append((min(troubled), min(covers, default=now), Cause.partial))
        if gaps:
            await _record_gaps(host.settings, db, gaps, now)

        for name in lost:
            await db.delete(GatewayPulse, gateway=name)
            del heard[name]
        own = GatewayPulse(gateway=sent.gateway, at=now)
        await (db.update(own, GatewayPulse, at=now) if own.gateway in heard else db.add(own))
        known_until = min(filter(None, [*(heard | {own.gateway: now}).values(), public_at]))
        public = {"public_url": sent.public_url, "public_at": public_at}
        await db.update(last, Pulse, at=max(last.at, known_until), fault=None, **public)


async def record_fault(host: Host, fault: str) -> None:
    """No pulse counts from now until a trial shows that sheets can be saved again."""
    async with host.store.writing() as db:
        last = await _lock_pulse(host, db)
        if last.fault != fault:
            log.error("sheets cannot be saved, so deadlines wait: %s", fault)
            await db.update(last, Pulse, fault=fault)


async def sign_off(host: Host, gateway: str) -> None:
    """A gateway that stops in good order is not missed, unless it leaves no other behind."""
    async with host.store.writing() as db:
        await _lock_pulse(host, db)
        if len(await db.find(GatewayPulse)) > 1:
            await db.delete(GatewayPulse, gateway=gateway)


async def given_for_public_url(db: Reader, now: datetime) -> timedelta:
    """The time given back in the last week because the public URL did not answer."""
    recent = select(Outage).filter_by(cause=Cause.public).where(col(Outage.ended_at) > now - WEEK)
    return sum((each.ended_at - each.began_at for each in await db.rows(recent)), timedelta())


async def _lock_pulse(host: Host, db: Writer) -> Pulse:
    await db.limit_lock_time()
    while not (last := await db.lock(Pulse, id=1)):
        await db.add(Pulse(at=host.now()), if_absent=True)
    return last


_Gap = tuple[datetime, datetime, Cause]


async def _follow_public_url(
    host: Host, db: Reader, last: Pulse, sent: PulseSent, latest: datetime, now: datetime
) -> tuple[datetime | None, list[_Gap]]:
    """The new `Pulse.public_at`, and the public URL's gap if one is now over."""
    if last.public_url != sent.public_url:
        # The old URL will not be tried again, so any gap that it has open ends here.
        _, gaps = await _follow_tries(host, db, last, now, latest, now)
        return sent.public_reached_at, gaps
    return await _follow_tries(host, db, last, sent.public_reached_at, latest, now)


async def _follow_tries(
    host: Host, db: Reader, last: Pulse, reached: datetime | None, latest: datetime, now: datetime
) -> tuple[datetime | None, list[_Gap]]:
    before, shortest = last.public_at, shortest_gap(host.settings)
    if before is None:
        return reached, []
    # While the server itself was down, the public URL was not to blame.
    server_was_down = now - latest > shortest
    is_back = reached is not None and reached > before
    silent_until = latest if server_was_down else reached if reached and is_back else now
    # Its tries are not in step with the pulses, which may therefore bring stale news.
    if silent_until - before <= shortest + interval(host.settings):
        return now if server_was_down else reached if is_back else before, []
    ended = latest if server_was_down else now
    allowed = host.settings.public_outage_limit - await given_for_public_url(db, now)
    gaps = [(before, ended, Cause.public)] if allowed > shortest else []
    if ended - before >= allowed:
        log.error(
            "%s has used up STARPOST_PUBLIC_OUTAGE_LIMIT, so deadlines no longer wait for it",
            last.public_url,
        )
        return None, gaps
    return (now, gaps) if is_back or server_was_down else (before, [])


async def _record_gaps(settings: Settings, db: Writer, gaps: list[_Gap], now: datetime) -> None:
    def outages() -> Iterator[Outage]:
        for began, ended, cause in gaps:
            log.warning("players could not submit from %s until %s (%s)", began, ended, cause)
            is_long = cause != Cause.partial and ended - began > settings.outage_after
            reach = None if is_long else ended + LAST_MINUTES
            yield Outage(began_at=began, ended_at=ended, cause=cause, deadlines_before=reach)

    spent = delete(Outage).filter_by(settled=True).where(col(Outage.deadlines_before) < now - WEEK)
    await db.execute(spent)
    await db.add(*outages(), if_absent=True)
