"""The index by which aclSetTensorAddr knows each tensor of a call."""

from collections.abc import Iterator
from typing import NamedTuple

from aclnn_cts.acl.messages import Job
from aclnn_cts.tensor.descriptors import tensors_in


class Numbered(NamedTuple):
    number: int
    name: str
    member: int
    is_owed: bool  # otherwise the library may not know the index


def numbered_tensors(job: Job) -> Iterator[Numbered]:
    """Inputs and then outputs, with lists flattened. An absent tensor keeps its index.

    A generated API counts a tensor that is changed in place among its outputs too, so that comes again.
    """
    read, args, aliases = job.in_place, job.steps[0].args, job.steps[0].aliases
    params = [one for one in job.params if one[1] in ("tensor", "tensor_list")]
    inputs = [(name, kind, True) for name, kind, written in params if name in read or not written]
    outputs = [(name, kind, True) for name, kind, written in params if written and name not in read]
    again = [(name, kind, False) for name, kind, written in params if written and name in read]
    number = 0
    for name, kind, is_owed in inputs + outputs + again:
        count = len(tensors_in(args[name]))
        holder = aliases.get(name, name)
        yield from (Numbered(number + member, holder, member, is_owed) for member in range(count))
        number += 1 if kind == "tensor" else count
