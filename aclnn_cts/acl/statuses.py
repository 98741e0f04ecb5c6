"""What a status says about the machine rather than about the call."""

OUT_OF_MEMORY = (207001, 207018, 200000)
TIMED_OUT = (107019, 107020, 507014, 507017, 507034, 507046)
CARD_BUSY = 207008  # as it may be for a minute after a process died on it
NO_SUCH_CARD = 107001
CARD_BROKEN = (507010, 507033, 507053, 507054)  # heartbeat lost, failed start-up, and memory faults

_NO_KERNEL = (561107, 561112)
# A first phase passes those on as this status, which has many other causes, so only the message tells.
_INNER_NULL = 561103
_NO_KERNEL_SIGNS = ("ez1013", "does not has any binary", "parse dynamic kernel config fail")


def lacks_kernel(status: int, message: str) -> bool:
    return status in _NO_KERNEL or (
        status == _INNER_NULL and any(sign in message.lower() for sign in _NO_KERNEL_SIGNS)
    )


def spoils_the_process(status: int) -> bool:
    """A runtime, core or driver error, after which no later result of the process can be trusted."""
    return status in (361001, *TIMED_OUT) or 507000 <= status < 508000
