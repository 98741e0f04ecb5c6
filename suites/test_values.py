"""Extreme and one-signed data meet each kind of value of each attribute, and each pair of dtypes."""

from collections.abc import Iterator

from aclnn_cts.cases.attributes import settings
from aclnn_cts.cases.chooser import Integers, seeded
from aclnn_cts.cases.data import ONLY_FOR
from aclnn_cts.cases.patterns import applies
from aclnn_cts.checks import (
    Answer,
    CallBuilder,
    Case,
    Generator,
    Group,
    Plan,
    Planned,
    assert_no_stray_write,
    assert_right_result,
    assert_status,
    check,
    label_of,
)
from aclnn_cts.checks.takes import Drawn
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID
from aclnn_cts.tensor.descriptors import tensors_in

_MAIN = {"FLOAT16", "BF16", "FLOAT"}
_CLASSES = ("extremes", "negative", "large", "positive", "magnitudes", "near-zero")
_FOR_ONE_INPUT = ("large", "extremes", "negative")
_LEAST_ELEMENTS = 24
_DRAWS, _PATIENCE = 80, 24  # in all, and in a row that show nothing new


def plans(builder: CallBuilder, dtype: str) -> Iterator[Plan]:
    yield Plan(dtype, rest="plain")
    for name in builder.free_dtypes:
        if builder.contract.params[name].type != "scalar":
            others = [other for other in builder.dtypes[name] if other != dtype]
            yield from (Plan(dtype, other_dtypes={name: other}, rest="plain") for other in others)


def _roomy(builder: CallBuilder, plan: Plan, integer: Integers) -> Call | None:
    """A tensor of a few elements holds few of a class's values."""
    for _ in range(4):
        if not (call := builder.valid(plan, integer)) or call.elements >= _LEAST_ELEMENTS:
            break
    return call


def _covering(builder: CallBuilder, plan: Plan, integer: Integers, draws: int) -> Iterator[Call]:
    """Each has some attribute with a kind of value that none before it has."""
    seen, last = set[object](), 0
    for number in range(draws):
        if not (call := _roomy(builder, plan, integer)) or number - last > _PATIENCE:
            return
        own = settings(builder.contract, call, finely=True)
        if not number or not own <= seen:
            seen, last = seen | own, number
            yield call
        if not own:
            return


def _data(builder: CallBuilder, call: Call, thorough: bool) -> Iterator[str]:
    """One extreme input beside ordinary ones keeps a result finite that two would not."""
    params = builder.contract.params
    inputs = {
        name: tensors[0].dtype
        for name, param in params.items()
        if param.is_read and not param.values.index_below and (tensors := tensors_in(call.args[name]))
    }
    for data in _CLASSES if thorough else _CLASSES[:2]:
        fitting = [name for name, dtype in inputs.items() if applies(data, dtype)]
        alone = fitting if thorough and data in _FOR_ONE_INPUT and len(inputs) > 1 else []
        yield from (f"{data}{ONLY_FOR}{name}" for name in (["all", *alone] if fitting else ()))


class Crossed(Planned):
    """All three factors meet in one dtype, and in the pairs that models use. Other pairs meet the data."""

    def drawn(self, generator: Generator, group: Group) -> Drawn:
        builder, tier = generator.builder, generator.tier
        cases: dict[str, Case] = {}
        for plan in [*plans(builder, group.key)][: 1 if tier.sampled else None] * (1 + tier.draws // 5):
            thorough = not plan.other_dtypes or _MAIN.issuperset([plan.dtype, *plan.other_dtypes.values()])
            aim, integer = plan.label.rpartition(",")[0], seeded(group, len(cases), generator.seed)
            for call in _covering(builder, plan, integer, _DRAWS if thorough and not tier.sampled else 1):
                for data in _data(builder, call, thorough):
                    label = label_of(f"{aim},{data}", call)
                    cases[label] = Case(group, label, (call,), VALID, data)
        return Drawn(list(cases.values())[: self.smoke if tier.sampled else None])


@check("values", Crossed(plans, smoke=1), finds=("special-values",))
def test_extreme_data_beside_each_attribute(answer: Answer) -> None:
    assert_status(answer)
    assert_no_stray_write(answer)
    assert_right_result(answer)
