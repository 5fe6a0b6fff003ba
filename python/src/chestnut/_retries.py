"""When a request is sent again, and after what pause."""

import random
import time

import httpx

from chestnut._errors import ChestnutError

_FIRST_PAUSE_SECONDS = 0.25
_MOST_DOUBLINGS = 5
# What a proxy answers while the server behind it is away.
_GATEWAY_FAILURES = (502, 503, 504)


class Retries:
    """Those that one call has left."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._made = 0

    def pause(self) -> bool:
        """Waits before the next attempt, twice as long each time. Returns False if there is none."""
        if self._made >= self._most:
            return False
        # Pauses vary, so that clients which failed together don't return together.
        time.sleep(_FIRST_PAUSE_SECONDS * 2 ** min(self._made, _MOST_DOUBLINGS) * random.uniform(0.75, 1.25))
        self._made += 1
        return True

    def pause_after(self, failure: ChestnutError) -> bool:
        """Likewise, if the failure is one that may pass. A timeout is the caller's own limit, so it is final."""
        cause = failure.__cause__
        if failure.code != "unavailable" or isinstance(cause, httpx.TimeoutException):
            return False
        if isinstance(cause, httpx.HTTPStatusError) and cause.response.status_code not in _GATEWAY_FAILURES:
            return False
        return self.pause()
