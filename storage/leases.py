"""Fenced leases: of all processes that want a role, only the latest holder can write."""

import os
import socket
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import psutil
from sqlalchemy import Connection, select, update

from newstext.errors import HeadwireError
from storage.database import replace_rows
from storage.tables.core import leases

LEASE_SECONDS = 15
START_TIME_ERROR_SECONDS = 1  # Linux counts it from a boot time in whole seconds


class LeaseLost(HeadwireError):
    pass


@dataclass(frozen=True, slots=True)
class Lease:
    name: str
    epoch: int

    def check(self, conn: Connection) -> None:
        """Renews the lease. Call it in each write transaction that only the holder may make."""
        if not self._expire_at(conn, datetime.now(UTC) + timedelta(seconds=LEASE_SECONDS)):
            raise LeaseLost(f"another process took over the {self.name} role")

    def release(self, conn: Connection) -> None:
        self._expire_at(conn, datetime.fromtimestamp(0, UTC))

    def _expire_at(self, conn: Connection, time: datetime) -> bool:
        mine = update(leases).where(leases.c.name == self.name, leases.c.epoch == self.epoch)
        return conn.execute(mine.values(expires_at=time)).rowcount == 1


def acquire(conn: Connection, name: str) -> Lease | None:
    """Takes the lease if it is free or expired, or its holder on this machine is gone.

    A wrong guess about the holder costs a takeover, never a double write: the epoch fences it.
    """
    now, host = datetime.now(UTC), socket.gethostname()
    held = conn.execute(select(leases).where(leases.c.name == name)).first()
    if held and held.expires_at > now and (held.host != host or _lives(held.pid, held.expires_at)):
        return None
    lease = Lease(name, held.epoch + 1 if held else 1)
    holder = {"epoch": lease.epoch, "host": host, "pid": os.getpid(), "expires_at": now}
    replace_rows(conn, leases, [{"name": name, **holder}])
    lease.check(conn)
    return lease


def _lives(pid: int, expires_at: datetime) -> bool:
    """Not if it is a zombie, or began after the last renewal, as in a restarted container."""
    renewed = expires_at.timestamp() - LEASE_SECONDS
    try:
        process = psutil.Process(pid)
        is_newer = process.create_time() > renewed + START_TIME_ERROR_SECONDS
        return not is_newer and bool(process.status() != psutil.STATUS_ZOMBIE)
    except psutil.AccessDenied:
        return True
    except psutil.NoSuchProcess:
        return False
