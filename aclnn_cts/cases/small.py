"""Small ordinary calls, and the built-in operators whose calls may come before another's."""

from collections.abc import Iterator
from functools import cache
from zlib import crc32

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.case import Case, Group, label_of
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.descriptors import tensors_in

# The AI cores' own. Other dtypes often go to the AI CPU, which can work without the kernel package.
CORE_DTYPES = ("FLOAT", "FLOAT16", "BF16", "INT32")
_MOST_ELEMENTS = 4096
_DRAWS = 6
_ONE_IN = 16  # operators, which follow a dear one


@cache
def _built_in(release: str) -> Catalog:
    return Catalog(release=release)


def core_dtypes(builder: CallBuilder) -> list[str]:
    """Of the leading tensor; its first dtype if it has none of them."""
    own = builder.dtypes[builder.lead]
    return [dtype for dtype in CORE_DTYPES if dtype in own] or own[:1]


def small_call(builder: CallBuilder, dtype: str, *key: object) -> Call | None:
    """No tensor is empty, since that needs no kernel."""
    larger = []
    for draw in range(_DRAWS):
        call = builder.valid(Plan(dtype, rest="plain"), seeded(builder.contract.op, dtype, *key, draw))
        if call and all(tensor.numel for tensor in call.tensors()):
            if call.elements <= _MOST_ELEMENTS:
                return call
            larger.append(call)
    return min(larger, key=lambda call: call.elements) if larger else _any_with_a_result(builder, dtype, *key)


def _any_with_a_result(builder: CallBuilder, dtype: str, *key: object) -> Call | None:
    """Where plain sizes multiply past an ordinary call's, or an output that is not used must be empty."""
    for draw in range(_DRAWS):
        call = builder.valid(Plan(dtype, rest="small"), seeded(builder.contract.op, dtype, *key, draw))
        outputs = [one for name in builder.contract.outputs if call for one in tensors_in(call.args[name])]
        if any(tensor.numel for tensor in outputs):
            return call
    return None


def _beside(contract: Contract, shuffle: object) -> Iterator[str]:
    """The other built-in operators of its product and release. A spec is read only when its turn comes."""
    op, catalog = contract.op, _built_in(contract.source.release)
    names = sorted(catalog.names(), key=lambda name: crc32(f"{name}|{shuffle}|{op}".encode()))
    specs = (catalog.spec(name) for name in names if name != op)
    return (spec.op for spec in specs if contract.product in spec.products and not spec.unlaunched)


def _is_spared(contract: Contract, other: str) -> bool:
    is_dear = _built_in(contract.source.release).spec(other).is_dear
    return is_dear and crc32(f"{other}|{contract.op}".encode()) % _ONE_IN > 0


def others(contract: Contract, shuffle: object) -> Iterator[str]:
    """Those whose calls come before this operator's."""
    return (name for name in _beside(contract, shuffle) if not _is_spared(contract, name))


def spared(contract: Contract) -> list[str]:
    """The rest, whose smallest calls are too large to come before every operator's."""
    return [name for name in _beside(contract, "") if _is_spared(contract, name)]


@cache
def built_in_builder(op: str, product: str, release: str) -> CallBuilder:
    return CallBuilder(Contract(_built_in(release).source(op), product))


@cache
def predecessor(op: str, product: str, release: str, like: str, seed: int) -> Case | None:
    """A small call of a built-in operator, in the dtype `like` if it has that."""
    builder = built_in_builder(op, product, release)
    own = builder.dtypes[builder.lead]
    for dtype in dict.fromkeys([*([like] if like in own else []), *core_dtypes(builder), *own]):
        if call := small_call(builder, dtype, seed):
            return Case(Group(op, "predecessor", dtype), label_of("random", call), (call,), VALID)
    return None
