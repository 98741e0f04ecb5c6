"""The worker process: the only one that loads the target. It never imports torch."""

import resource
import signal
import socket
import sys
from typing import Any

from aclnn_cts.acl.driver import Driver
from aclnn_cts.acl.lifetime import die_with_parent
from aclnn_cts.acl.messages import Channel, Fetch, Locate, Open, Refused, RoundTrip, Unloadable, Whereabouts
from aclnn_cts.acl.runtime import DeviceRefusedError
from aclnn_cts.acl.symbols import UnloadableError
from aclnn_cts.errors import CannotRunError


def _answer(driver: Driver, request: Locate | RoundTrip | Fetch) -> Any:
    if isinstance(request, Fetch):
        return driver.fetch(request)
    if isinstance(request, RoundTrip):
        return driver.round_trip(request.size)
    try:
        found = {name: driver.symbols.of_operator(name) for name in request.symbols}
    except UnloadableError as error:
        return Unloadable(error.library, error.reason)
    return {name: symbol and symbol.file for name, symbol in found.items()}


def serve(channel: Channel, whereabouts: Whereabouts, companion: Channel) -> None:
    driver: Any = None
    while (request := channel.receive()) is not None:
        try:
            if isinstance(request, Open):
                driver = Driver(request.target, request.device, whereabouts, companion)
                channel.send(driver.describe())
            elif isinstance(request, list):
                while request:
                    channel.send(results := driver.run(request.pop(0)))
                    if results[-1].retire:
                        request.clear()
                    del results  # large outputs must not wait for the next job
            else:
                channel.send(_answer(driver, request))
        except DeviceRefusedError as error:
            channel.send(Refused(str(error), error.status))
        except CannotRunError as error:
            channel.send(Refused(str(error)))
    closed = driver.close()
    whereabouts.step = "the libraries' exit handlers"
    channel.send(closed)


def main() -> None:
    die_with_parent()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # crashes are expected, and their dumps fill disks
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that it reads as a signal, and not as a crash
    shared, *sockets = map(int, sys.argv[1:])
    parent, companion = (Channel(socket.socket(fileno=one)) for one in sockets)
    try:
        serve(parent, Whereabouts(shared), companion)
    except (EOFError, ConnectionError):
        sys.exit("the parent is gone")
