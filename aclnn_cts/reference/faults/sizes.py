"""Faults of large calls. Most need two or three of the named dimensions to be large at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from aclnn_cts.reference.faults.fault import Fault, Subject, corrupt, leave_unwritten
from aclnn_cts.reference.launch import Launch
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.dimensions import Dimensions
from aclnn_cts.spec.fault_class import FaultClass

_CORES, _TILE = 64, 4096

Condition = Callable[[dict[str, int]], bool]


def _zeros(launch: Launch) -> None:
    for _, result in launch.results:
        result.view(np.uint8)[:] = 0


def _one_element_wrong(launch: Launch) -> None:
    """Far from both ends, where no sample of them would find it."""
    for _, result in launch.results:
        corrupt(result, slice(place := result.size * 5 // 8, place + 1))


def _tile_unwritten(launch: Launch) -> None:
    for tensor, result in launch.results:
        leave_unwritten(launch, tensor, result, slice(start := result.size // 3, start + _TILE))


def _end_unread(subject: Subject, launch: Launch) -> None:
    """The last elements of the longest axis are still those of the tile before."""
    for tensor in subject.main_inputs(launch):
        if max(tensor.shape, default=0) > 8200:
            lines = np.moveaxis(tensor.raw, int(np.argmax(tensor.shape)), -1)
            lines[..., -256:] = lines[..., -512:-256]


def _largest(sizes: dict[str, int], *least: int) -> bool:
    """The largest dimension is past the first of `least`, and so on."""
    return len(sizes) >= len(least) and all(map(int.__gt__, sorted(sizes.values(), reverse=True), least))


def faults(subject: Subject) -> Iterator[Fault]:
    dimensions = Dimensions(subject.contract)
    names = dimensions.names

    def fault(
        name: str, kind: FaultClass, needs: int, when: Condition, act: Callable[[Launch], None]
    ) -> Fault:
        def is_met(call: Call) -> bool:
            return when(dimensions.of(call))

        def acting(launch: Launch) -> None:
            if is_met(launch.call):
                act(launch)

        inert = None if len(names) >= needs else f"it has fewer than {needs} dimensions"
        return Fault(name, kind, "result", acting, inert=inert, when=is_met)

    def all_past(least: int, together: tuple[str, ...]) -> Condition:
        return lambda sizes: all(sizes.get(name, 0) > least for name in together)

    path, buffer = FaultClass.SPECIALISED_PATH, FaultClass.BUFFER
    for count, least in ((2, 300), (3, 64)):
        for together in combinations(names, count):
            yield fault(
                f"zeros-if-{'-'.join(together)}-past-{least}", path, count, all_past(least, together), _zeros
            )
    yield fault("zeros-past-8200", buffer, 1, lambda sizes: _largest(sizes, 8200), _zeros)
    yield fault(
        "many-rows-past-the-buffer",
        buffer,
        2,
        lambda sizes: _largest(sizes, 1 << 16, _CORES),
        _tile_unwritten,
    )
    yield fault(
        "over-256-long-rows-a-core",
        buffer,
        2,
        lambda sizes: _largest(sizes, 256 * _CORES, 256),
        _one_element_wrong,
    )
    yield fault(
        "two-past-64-beside-a-long-one",
        path,
        3,
        lambda sizes: _largest(sizes, 8200, _CORES, _CORES),
        _one_element_wrong,
    )
    yield fault(
        "axis-past-10-million", FaultClass.WIDTH, 1, lambda sizes: _largest(sizes, 10**7), _one_element_wrong
    )
    yield fault("aligned-model-size", path, 1, lambda sizes: 11008 in sizes.values(), _one_element_wrong)
    if subject.reads:
        unread = fault(
            "end-of-long-rows-unread",
            FaultClass.TAIL,
            2,
            lambda sizes: _largest(sizes, 8200, _CORES),
            partial(_end_unread, subject),
        )
        yield replace(unread, stage="load")
