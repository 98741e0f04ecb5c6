"""Whether a spec's mapping to ATen, and its own kernel, compute what its oracle demands."""

from collections.abc import Iterator

from aclnn_cts.cases.case import Case
from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.policies import Policy
from aclnn_cts.errors import CtsError
from aclnn_cts.reference.kernels import aten, stated
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.codecs import narrow


def _disagreement(who: str, values: aten.Values, call: Call, key: AnswerKey, policy: Policy) -> str:
    """The outputs are judged together, since one may have to fit another."""
    results: dict[str, list[bytes]] = {}
    for name, member, tensor, expected in key.outputs:
        found = values[name, member] if (name, member) in values else expected.one_answer(tensor)
        if found.size != tensor.numel:
            return f"{who} gives {name} the shape {list(found.shape)}, for {call}"
        members = results.setdefault(name, [])
        members += [b""] * (member - len(members)) + [narrow(found, tensor.dtype).tobytes()]
    for finding in key.check(results, {}, policy) if values else ():
        if finding.output[:2] in values and finding.judgement.wrong is not None:
            wanted, actual = finding.describe()
            return f"the oracle wants {wanted}, and {who} gives {actual}, for {call}"
    return ""


class KernelCheck:
    """The reference says nothing of a kernel that raises, or that never answers."""

    def __init__(self, contract: Contract, policy: Policy) -> None:
        self._contract, self._policy = contract, policy
        self._problem, self._worked = "", contract.kernel is None

    def add(self, case: Case, inputs: Inputs, key: AnswerKey) -> None:
        if self._problem or case.verdict is not VALID or not any(one.tensor.numel for one in key.outputs):
            return
        try:
            values = stated.results(self._contract, case.call, inputs, frozenset())
        except CtsError:
            raise
        except Exception as error:  # a kernel is anyone's code
            self._problem = f"the kernel fails with {type(error).__name__}: {error}, for {case.call}"
            return
        self._worked |= bool(values)
        self._problem = _disagreement("the kernel", values, case.call, key, self._policy)

    def problems(self) -> Iterator[str]:
        if self._problem or not self._worked:
            yield self._problem or "the kernel answers none of the calls"


class MappingCheck:
    """The reference falls back on the oracle in silence, so a mapping that never works must show here."""

    def __init__(self, contract: Contract, policy: Policy) -> None:
        self._contract, self._policy = contract, policy
        self._refusals: dict[str, str] = {}  # by ATen's operator
        self._worked: set[str] = set()
        self._disagreement = ""

    def add(self, case: Case, inputs: Inputs, key: AnswerKey) -> None:
        call = case.call
        if case.verdict is not VALID or not (
            counterpart := aten.counterpart_for(self._contract, call, inputs)
        ):
            return
        try:
            values = aten.computed(self._contract, counterpart, call, inputs)
        except aten.NoKernelError as error:
            self._refusals.setdefault(counterpart.call.name, f"{error}, for {call}")
            return
        self._worked.add(counterpart.call.name)
        self._disagreement = self._disagreement or _disagreement("PyTorch", values, call, key, self._policy)

    def problems(self) -> Iterator[str]:
        for counterpart in self._contract.counterparts:
            name = counterpart.call.name
            try:
                aten.operator_named(name)
            except AttributeError:
                yield f"this PyTorch has no torch.ops.aten.{name}"
            else:
                if name in self._refusals.keys() - self._worked:
                    yield f"{name} takes none of the calls: {self._refusals[name]}"
        if self._disagreement:
            yield f"{self._disagreement}; mend the wrong side, or say under `when` where they differ"
