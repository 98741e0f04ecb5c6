"""The cases that OpInfo's samples give one operator, and what became of the other samples."""

from collections.abc import Iterator
from hashlib import blake2b

from aclnn_cts.cases.case import Case, Group, label_of
from aclnn_cts.cases.data import Inputs
from aclnn_cts.cases.ledger import Undrawn
from aclnn_cts.sources import opinfo
from aclnn_cts.sources.admission import is_finite, why_not_allowed
from aclnn_cts.sources.binding import UnmappedError
from aclnn_cts.sources.inversion import Inverter, Mapped
from aclnn_cts.sources.torch_tensors import TORCH_DTYPES, elements_of
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.products import products

OWN_DATA = "opinfo"  # its class in the ledger


def mapped_calls(contract: Contract, dtype: str, seed: int) -> Iterator[tuple[str, Mapped | str]]:
    """For each of the samples' calls, its origin, and the operator's call or why it has none."""
    if dtype not in TORCH_DTYPES:
        yield "all", f"PyTorch has no {dtype}"
        return
    inverter = Inverter(contract)
    for name in inverter.names:
        if not (origins := opinfo.origins_of(name)):
            yield name, f"no OpInfo reaches {name}"
        for origin in origins:
            for calls, failure in opinfo.ran(origin, TORCH_DTYPES[dtype], seed, name):
                if failure:
                    yield str(origin), failure
                for call in calls:
                    try:
                        yield str(origin), inverter.invert(call)
                    except UnmappedError as error:
                        yield str(origin), str(error)


def _why_no_case(contract: Contract, mapped: Mapped, inputs: Inputs) -> str | None:
    call, verdict = mapped.call, mapped.verdict
    if verdict.call == "invalid" or not verdict.has_result:
        rule = next(rule for rule in verdict.broken if not rule.compared)
        return f"the call is {verdict.call}: it breaks {rule.id}"
    if products()[contract.product].overflow == "saturation" and not is_finite(call, inputs):
        return "it holds NaN or an infinity, which this product lacks"
    return why_not_allowed(contract.on(verdict.elsewhere or contract.product), call, inputs)


def _digest(inputs: Inputs) -> str:
    digest = blake2b(digest_size=4)
    for array in (array for arrays in inputs.values() for array in arrays):
        digest.update(array.tobytes())
    return digest.hexdigest()


def case_of(contract: Contract, group: Group, origin: str, mapped: Mapped | str) -> Case | Undrawn:
    """Samples often differ only in their elements, so the id has a digest of those too."""
    if isinstance(mapped, str):
        return Undrawn(origin, mapped)
    # What a `data` function demands is written nowhere else, so only that function can meet it.
    tensors = {} if contract.data else mapped.inputs
    inputs = {name: list(map(elements_of, members)) for name, members in tensors.items()}
    if why := _why_no_case(contract, mapped, inputs):
        return Undrawn(origin, why)
    aim, data = (f"{origin},{_digest(inputs)}", OWN_DATA) if inputs else (f"{origin},random", "random")
    return Case(group, label_of(aim, mapped.call), (mapped.call,), mapped.verdict, data, given=inputs)


def cases_of(contract: Contract, group: Group, seed: int) -> tuple[list[Case], list[Undrawn]]:
    """The group's key is the dtype that OpInfo is asked for. Samples that are alike give one case."""
    try:
        opinfo.database()
    except Exception as error:  # PyTorch promises nothing of its test package
        return [], [Undrawn("all", f"PyTorch's OpInfo does not load: {opinfo.described(error)}")]
    cases, undrawn = {}, []
    for origin, mapped in mapped_calls(contract, group.key, seed):
        if isinstance(made := case_of(contract, group, origin, mapped), Case):
            cases[made.label] = made
        else:
            undrawn.append(made)
    if not cases and not undrawn:
        undrawn.append(Undrawn("all", "no sample in this dtype reaches its ATen operator"))
    return list(cases.values()), undrawn
