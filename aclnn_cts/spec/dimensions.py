"""The named dimensions of a call."""

import math
from collections.abc import Iterator, Sequence

from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.expression import NOT_APPLICABLE
from aclnn_cts.spec.functions.basic import TooCostlyError
from aclnn_cts.tensor.descriptors import Shape, tensors_in

_ANY_NUMBER = "..."
_UNNAMED = "_"
_BY_DEFAULT = ("rows...", "columns")


def _named_axes(names: Sequence[str], shape: Shape) -> Iterator[tuple[str, int]]:
    """Where there are too few axes, the first names go without."""
    split = next((place for place, name in enumerate(names) if name.endswith(_ANY_NUMBER)), None)
    single = [name for name in names if not name.endswith(_ANY_NUMBER)]
    if split is not None:
        end = max(len(shape) - len(single), 0) + split
        yield names[split].removesuffix(_ANY_NUMBER), math.prod(shape[split:end])
        shape = shape[:split] + shape[end:]
    yield from reversed(list(zip(reversed(single), reversed(shape))))


class Dimensions:
    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._axes: dict[str, Sequence[str]] = {n: p.dims for n, p in contract.params.items() if p.dims}
        lead = contract.spec.lead_name
        if not self._axes and not contract.dims and contract.params[lead].holds_tensors:
            self._axes = {lead: _BY_DEFAULT}
        of_axes = [name.removesuffix(_ANY_NUMBER) for names in self._axes.values() for name in names]
        self.names = [name for name in dict.fromkeys([*of_axes, *contract.dims]) if name != _UNNAMED]

    def of(self, call: Call) -> dict[str, int]:
        """Without those that the call lacks. A name that several parameters have is the first one's."""
        found: dict[str, int] = {}
        for param, names in self._axes.items():
            shape = call.args[param]
            if self._contract.params[param].holds_tensors:
                largest = max(tensors_in(shape), key=lambda tensor: tensor.numel, default=None)
                shape = largest and largest.shape
            if shape is not None:
                found = dict(_named_axes(names, shape)) | found
        scope = self._contract.scope(call.args)
        for name, expression in self._contract.dims.items():
            try:
                size = expression.evaluate(scope)
            except (*NOT_APPLICABLE, TooCostlyError):
                continue
            if type(size) is int:
                found[name] = size
            elif size is not None:
                raise self._contract.source.error(("dims", name), f"`{name}` is {size!r:.60}, and no integer")
        return {name: found[name] for name in self.names if name in found}
