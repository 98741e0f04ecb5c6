"""Which of an oracle's right answers the device gives, where a legal variation has a say."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.alternatives import Alternatives, Satisfies
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.expected import Expected
from aclnn_cts.compare.policies import Policy
from aclnn_cts.compare.related import Jointly
from aclnn_cts.reference.kernels.aten import Values
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.domain import domain_of
from aclnn_cts.tensor.codecs import narrow, widen
from aclnn_cts.tensor.descriptors import Tensor, tensors_in
from aclnn_cts.tensor.dtypes import is_floating

# Words in the answers to an oracle's Question: those to look for with a variation, and those without it.
_WORDS = {
    "saturating-integers": ("saturates", None),
    "nearest-by-scale": ("by the scale", "by the sizes"),
    "nearest-exact": (", exactly", ", in float32"),
}
_MOST_RANKED = 1 << 16
_STRICT = Policy("strict", saturating=False)


def may_choose(contract: Contract, call: Call, switches: frozenset[str]) -> bool:
    """Whether it is worth consulting the oracle, although PyTorch has given a result."""
    whole = any(not is_floating(t.dtype) for name in contract.outputs for t in tensors_in(call.args[name]))
    return (
        any("nearest" in one.call.name for one in contract.counterparts)
        or (whole and not switches.isdisjoint(("saturating-integers", "other-winner")))
        or ("other-winner" in switches and any("unique_over" in own for own in contract.values.values()))
    )


def _preferred(expected: Expected, words: list[str]) -> Expected | None:
    """The first option whose answer has the most of the words; None if no answer has any."""
    if not isinstance(expected, Alternatives):
        return None
    answers = expected.question.answers if expected.question else ()
    fits = [sum(word in (answer or "") for word in words) for answer in answers]
    if not any(fits):
        return _preferred(next(expected.options), words)
    return next(islice(expected.options, fits.index(max(fits)), None))


def _reordered(contract: Contract, call: Call, inputs: Inputs) -> Iterator[tuple[Call, Inputs]]:
    """Calls that may have the same right answers, but in which another candidate comes first."""
    lead = contract.spec.lead_name
    single = [name for name in inputs if isinstance(call.args[name], Tensor)]
    for name in single:
        if axes := domain_of(contract, name, call.args).get("unique_over"):
            index, turned = inputs[name][0], dict(inputs)
            block = tuple(map(slice, index.shape))
            for moved in {name, *([one for one in single if one not in (name, lead)] or [lead])}:
                if (array := inputs[moved][0].copy()).ndim == index.ndim > 0:
                    array[block] = np.flip(array[block], tuple(np.atleast_1d(axes)))
                turned[moved] = [array]
            yield call, turned
            return
    if lead in single and lead not in contract.outputs and inputs[lead][0].size <= _MOST_RANKED:
        tensor = call.args[lead]
        values = widen(inputs[lead][0], tensor.dtype).reshape(-1)
        for step in (1, -1):  # the later of two equal elements becomes the greater, and then the lesser
            ranks = values[::step].argsort(kind="stable").argsort()[::step].astype(np.float32)
            args = call.args | {lead: replace(tensor, dtype="FLOAT")}
            yield Call(call.op, args), inputs | {lead: [ranks.reshape(tensor.shape)]}


def chosen(
    contract: Contract,
    call: Call,
    inputs: Inputs,
    key: AnswerKey,
    consult: Callable[[Call, Inputs], AnswerKey],
    switches: frozenset[str],
) -> Values:
    """Only the outputs in which the variations have a say."""
    words = [word for name, pair in _WORDS.items() if (word := pair[name not in switches])]
    # Where one output must fit another, only a kernel can change both.
    turns = "other-winner" in switches and not any(isinstance(one.expected, Jointly) for one in key.outputs)
    values: Values = {}
    for number, (name, member, tensor, expected) in enumerate(key.outputs):
        if option := _preferred(expected, words):
            values[name, member] = option.one_answer(tensor).reshape(tensor.shape)
        elif turns and isinstance(expected, Satisfies) and tensor.numel:
            usual = narrow(expected.one_answer(tensor), tensor.dtype)
            for other_call, other_inputs in _reordered(contract, call, inputs):
                # Ranks give places, and no values.
                if other_call is call or not (is_floating(tensor.dtype) or expected.arithmetic):
                    wide = consult(other_call, other_inputs).outputs[number].expected.one_answer(tensor)
                    got = narrow(wide, tensor.dtype)
                    if got.tobytes() != usual.tobytes() and key.judge(number, got, _STRICT).wrong is None:
                        values[name, member] = wide.reshape(tensor.shape)
    return values
