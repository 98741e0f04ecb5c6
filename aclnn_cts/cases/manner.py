"""How the calls of a case are launched."""

from typing import Literal

# `two-streams`: in pairs, each with its own stream and buffers, and both queued before either is awaited.
# `one-executor`: all through the first one's executor, which is made repeatable and given new addresses.
Manner = Literal["alone", "two-streams", "one-executor"]
