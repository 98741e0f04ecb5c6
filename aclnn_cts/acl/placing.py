"""A step's tensors on the device: whole or streamed on the way there, and whole or folded coming back."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from aclnn_cts.acl.folding import folded
from aclnn_cts.acl.guards import Block, GuardedTensors, Region, Stray, lay_out
from aclnn_cts.acl.messages import Folded, Job, Step
from aclnn_cts.acl.preparing import to_place
from aclnn_cts.acl.streaming import StreamedTensors, can_stream
from aclnn_cts.spec.preparation import Preparation
from aclnn_cts.spec.slicing import Member, Slicing
from aclnn_cts.tensor.codecs import NUMPY_TYPES, Array, Payload, payload_of
from aclnn_cts.tensor.periodic import Periodic, Reader, along

Placed = GuardedTensors | StreamedTensors


def _members(regions: list[Region]) -> Iterator[tuple[Member, Region]]:
    seen: Counter[str] = Counter()
    for region in regions:
        yield (region.name, seen[region.name]), region
        seen[region.name] += 1


def _streamed_input(step: Step, member: Member, region: Region) -> Periodic | None:
    if not (payloads := (step.inputs or {}).get(region.name)):
        return None
    if step.slicing and region.tensor.shape:
        return step.slicing.periodic(member, payloads[member[1]])
    elements = np.frombuffer(payloads[member[1]], NUMPY_TYPES[region.tensor.dtype])
    return Periodic(elements.reshape(region.tensor.shape or (1,)), {})


def place(block: Block, job: Job, step: Step, preparations: Mapping[str, Preparation]) -> Placed:
    if not preparations and not step.productions:
        tensors, inputs = to_place(job, step, {})
        if can_stream(regions := lay_out(tensors, job.spare_bytes)):
            streamed = [_streamed_input(step, *pair) for pair in _members(regions)]
            return StreamedTensors(block, regions, streamed, step.poison)
        if not step.slicing:
            return GuardedTensors(block, regions, inputs, step.poison)
    if slicing := step.slicing:
        inputs = {
            name: [payload_of(slicing.periodic((name, n), one).whole()) for n, one in enumerate(payloads)]
            for name, payloads in (step.inputs or {}).items()
        }
        step = step._replace(inputs=inputs)
    tensors, inputs = to_place(job, step, preparations)
    return GuardedTensors(block, lay_out(tensors, job.spare_bytes), inputs, step.poison)


def _stretch(array: Array, axis: int, part: slice) -> Array:
    return array[along(axis, part)]


def held_outputs(memory: Placed) -> dict[Member, Reader]:
    """Of a piecewise call, whose tensors are always streamed."""
    assert isinstance(memory, StreamedTensors)
    members = [member for member, region in _members(memory.regions) if region.written]
    return dict(zip(members, memory.readers(flat=True)))


def read_back(
    memory: Placed, slicing: Slicing | None, spare_bytes: int
) -> tuple[dict[str, list[Payload]], Folded | None, Stray | None]:
    """The outputs of a piecewise call stay on the device."""
    regions, rest = [region for region in memory.regions if region.written], None
    if isinstance(memory, GuardedTensors):
        arrays, stray = memory.read_back(spare_bytes)
        readers: list[Reader] = [partial(_stretch, array) for array in arrays] if slicing else []
    else:
        readers, stray = memory.readers(), memory.stray(spare_bytes)
        lengths = [(region.tensor.shape or (1,))[0] for region in regions]
        arrays = [] if slicing else [read(0, slice(0, length)) for read, length in zip(readers, lengths)]
    if slicing and not slicing.piecewise:
        pairs = zip(_members(regions), readers)
        blocks, rest = folded(slicing, {member: (region.tensor, read) for (member, region), read in pairs})
        arrays = list(blocks.values())
    outputs: dict[str, list[Payload]] = {}
    for region, array in zip(regions, arrays):
        outputs.setdefault(region.name, []).append(payload_of(array))
    return outputs, rest, stray
