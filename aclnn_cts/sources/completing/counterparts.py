"""The operators that a kernel, or a function of PyTorch, may stand for. The specs alone say which."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from aclnn_cts.sources.arguments import UnmappableError
from aclnn_cts.sources.collection import Context
from aclnn_cts.sources.completing.attempt import Whole
from aclnn_cts.sources.completing.completion import completer_of
from aclnn_cts.sources.completing.matching import Item, Matching
from aclnn_cts.sources.mentions import may_mention, squeezed
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.model import Spec


def _updates(spec: Spec) -> bool:
    return next(iter(spec.params.values())).is_written


def _apis_of_function(catalog: Catalog, name: str) -> list[Spec]:
    def names(spec: Spec) -> set[str]:
        plain = {line.call.split("(")[0].split(".")[0].removesuffix("_") for line in spec.aten}
        return {f"{one}_" for one in plain} if _updates(spec) else plain

    specs = map(catalog.spec, sorted(may_mention(catalog, "aten", name)))
    return [spec for spec in specs if name in names(spec)]


def apis_of_kernel(catalog: Catalog, kernel: str) -> list[Spec]:
    """Those whose pages lie with it. An API that works in place comes last, and a longer name later."""
    beside = [
        source.spec
        for source in map(catalog.source, sorted(may_mention(catalog, "page", kernel)))
        # The vendor keeps the pages of a kernel's APIs in KERNEL/docs.
        if squeezed(PurePosixPath(source.stated.page).parent.parent.name) == squeezed(kernel)
    ]
    return sorted(beside, key=lambda spec: (_updates(spec), len(spec.op)))


def namesake_of(catalog: Catalog, kernel: str) -> Spec | None:
    return catalog.spec(op) if (op := catalog.find(squeezed(kernel))) else None


def likeliest(readings: Iterable[Whole]) -> Whole:
    """The nearest to a valid call, and of those the first with the fewest assumptions."""
    return min(readings, key=lambda whole: (whole.faults, len(whole.assumed)))


def call_of_function(context: Context, path: str, items: list[Item]) -> Whole:
    """Of a name like torch.add, torch.Tensor.relu_ or torch.ops.aten.add.Tensor. Raises UnmappableError."""
    name = path.split(".")[3 if path.startswith("torch.ops.aten.") else -1]
    if not (specs := _apis_of_function(context.catalog, name) if path.startswith("torch.") else None):
        raise UnmappableError("the case names no aclnn API, and no spec maps to its function")
    readings, refusal = [], UnmappableError("the function's arguments are those of no API")
    for spec in specs:
        matching = Matching(spec.params, items).in_every_way()
        try:
            if not matching.left_out():
                whole = completer_of(context).whole(spec.op, matching.known)
                readings.append(whole.assuming("the function is one call of this API", *matching.assumed))
        except UnmappableError as error:
            refusal = error
    if not readings:
        raise refusal
    return likeliest(readings)
