"""Calls that are valid on another product or in a later release, and whose only fault here is a dtype."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import LATER, VALID

_TRIES = 16  # for each call and leading dtype


def foreign_calls(builder: CallBuilder, count: int, seed: int) -> Iterator[tuple[str, Call]]:
    """Labelled calls, `count` for each dtype that a parameter has only on other products."""
    contract = builder.contract
    builder_on = cache(lambda product: CallBuilder(contract.on(product)))
    later = [key for key in contract.documented if key.endswith(LATER)]
    found: list[Call] = []
    for name in sorted(contract.params, key=lambda name: name != builder.lead):
        param = contract.params[name]
        for dtype in [dtype for dtype in param.dtypes if dtype not in builder.dtypes[name]]:
            keys = [key for key in contract.spec.products if dtype in param.dtypes_on(key)]
            others = [one for one in map(builder_on, keys or later) if dtype in one.dtypes[name]]
            # Calls made for another parameter may already carry it here too.
            for number in range(sum(dtype in _dtypes(call.args[name]) for call in found), count):
                label = f"{name}.dtype={dtype},foreign"
                if call := _best(
                    builder, _candidates(builder, others, name, dtype, number, f"{label}~{number + 1}|{seed}")
                ):
                    found.append(call)
                    yield label, call


def _dtypes(argument: Any) -> list[Any]:
    return [getattr(one, "dtype", one) for one in (argument if isinstance(argument, tuple) else (argument,))]


def _candidates(
    here: CallBuilder, others: list[CallBuilder], name: str, dtype: str, number: int, key: str
) -> Iterator[Call]:
    for other in others:
        leads = [dtype] if name == other.lead else other.dtypes[other.lead]
        ranks = sorted(other.ranks, key=lambda rank: abs(rank - 2.4))
        # The same dtype throughout if that is possible, and else one that this product has.
        for lead in sorted(leads, key=lambda lead: (lead != dtype, lead not in here.dtypes[here.lead])):
            for turn in range(_TRIES):
                plan = Plan(lead, rest="plain", other_dtypes={} if name == other.lead else {name: dtype})
                plan.rank = ranks[number % len(ranks)] if turn < _TRIES // 2 else None
                # This product's own draws know its limits, and the other's know the dtype.
                for drawing in (here, other):
                    built = drawing.build(plan, seeded(other.contract.op, key, lead, turn))
                    if (
                        built
                        and dtype in _dtypes(built[0].args[name])
                        and other.contract.judge(built[0]) is VALID
                    ):
                        yield built[0]


def _best(here: CallBuilder, candidates: Iterator[Call]) -> Call | None:
    """The first that breaks only the parameters' lists of dtypes, or else the one that breaks fewest more."""
    lists = {f"{name}-{suffix}" for name in here.contract.params for suffix in ("dtype", "unclear")}
    tried = []
    for call in candidates:
        if not (more := sum(rule.id not in lists for rule in here.contract.judge(call).broken)):
            return call
        tried.append((more, call))
    return min(tried, key=lambda pair: pair[0])[1] if tried else None
