"""The kernel that a spec names: a second computation beside its oracle, made as a device may make it."""

from collections.abc import Set

from aclnn_cts.cases.data import Inputs
from aclnn_cts.compare.oracle import with_operands
from aclnn_cts.reference.kernels.aten import Values
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.invocation import python_function
from aclnn_cts.tensor.descriptors import tensors_in


def results(contract: Contract, call: Call, inputs: Inputs, switches: Set[str]) -> Values:
    """The outputs that it gives. It is anyone's code, and may raise anything."""
    if not (kernel := contract.kernel):
        return {}
    arguments, keywords = kernel.arguments(contract.scope(with_operands(contract, call, inputs)))
    answer = python_function(contract.source, kernel)(switches, *arguments, **keywords)
    values: Values = {}
    for name, result in zip(contract.outputs, answer if isinstance(answer, tuple) else (answer,)):
        members = zip(tensors_in(call.args[name]), result if isinstance(result, list) else [result])
        for member, (tensor, one) in enumerate(members):
            if one is not None:
                shape = one.shape if contract.params[name].shape_from_data else tensor.shape
                values[name, member] = one.numpy().reshape(shape)
    return values
