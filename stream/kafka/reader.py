"""A role's Faust app, run in a process of its own.

There it decodes while the role computes, its heartbeats never wait for the interpreter lock, and
it can be ended at once, which Faust itself cannot do while the broker is away.
"""

from contextlib import suppress
from typing import Generic, Self, TypeVar

from storage.errors import ServiceAway
from stream.children import CONTEXT
from stream.kafka.messages import Delivery, Offsets, Partition, Request, Subscription
from stream.kafka.process import LEAVE_SECONDS, run_app

T = TypeVar("T")

ANSWER_SECONDS = 60


class Reader(Generic[T]):
    """Use it in a `with` block."""

    def __init__(self, subscription: Subscription[T]) -> None:
        self._role = subscription.role
        self._done: dict[Partition, int] = {}
        self._pipe, theirs = CONTEXT.Pipe()
        self._process = CONTEXT.Process(target=run_app, args=(subscription, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def take(self, seconds: float) -> Delivery[T]:
        """The next batch, which is empty if nothing came within the time."""
        answer: Delivery[T] | str = "it does not answer"
        try:
            self._ask(seconds)
            if self._pipe.poll(ANSWER_SECONDS):
                answer = self._pipe.recv()
        except (EOFError, OSError):
            answer = "its process died"
        if isinstance(answer, str):
            raise ServiceAway(f"the {self._role} role's Kafka consumer stopped: {answer}")
        return answer

    def acknowledge(self, offsets: Offsets) -> None:
        """Call it once a delivery is stored, and in the order of the deliveries."""
        self._done |= offsets

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError):
            self._ask(None)
        self._process.join(LEAVE_SECONDS)
        self._process.kill()
        self._process.join()
        self._process.close()
        self._pipe.close()

    def _ask(self, seconds: float | None) -> None:
        done, self._done = self._done, {}
        self._pipe.send(Request(done, seconds))
