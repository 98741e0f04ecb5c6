"""How many workers a host's cards have room for."""

from aclnn_cts.errors import BadInputError
from aclnn_cts.run.options import Options

PROCESSES_PER_CARD = 63
_WORKERS_PER_CARD = PROCESSES_PER_CARD - 1  # the process that hands out the work has one of its own


def workers_for_auto(options: Options, cores: int) -> int:
    return cores if options.is_reference else min(cores, _WORKERS_PER_CARD * len(options.devices))


def require_room(options: Options, workers: int) -> None:
    if (room := workers_for_auto(options, workers)) < workers:
        raise BadInputError(
            f"-n {workers}: a card serves {PROCESSES_PER_CARD} processes, and the run needs one itself. "
            f"Use at most -n {room}, or name more cards with --devices."
        )
