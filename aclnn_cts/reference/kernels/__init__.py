"""The reference's arithmetic: PyTorch's kernel where the spec maps to one, else its own, else the oracle."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from zlib import crc32

import numpy as np
import torch

from aclnn_cts.cases.data import Inputs
from aclnn_cts.cases.streams import stream_of
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.piecewise import pieces
from aclnn_cts.reference.kernels import aten, choices, habits, stated
from aclnn_cts.reference.orders import Order, Result
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.slicing import Slicing
from aclnn_cts.tensor.codecs import NUMPY_TYPES, narrow, payload_of
from aclnn_cts.tensor.descriptors import tensors_in


def _inputs(order: Order) -> Inputs:
    return {
        name: [
            np.require(np.frombuffer(elements, NUMPY_TYPES[tensor.dtype]), requirements="W").reshape(
                tensor.shape
            )
            for elements, tensor in zip(members, tensors_in(order.call.args[name]))
        ]
        for name, members in order.inputs.items()
    }


class Kernels:
    def __init__(self, catalog: Catalog) -> None:
        self._contract = cache(lambda op, product: Contract(catalog.source(op), product))
        self._oracle = cache(Oracle)
        self._windows: Iterator[Result] = iter(())

    def compute(self, order: Order) -> list[Result]:
        try:
            with np.errstate(all="ignore"):
                if not order.piecewise:
                    return list(self._results(order))
                if order.is_first:
                    self._windows = self._in_windows(order, order.piecewise)
                return list(islice(self._windows, 1))
        except Exception:  # a failing oracle is reported where the result is judged
            return []

    def _in_windows(self, order: Order, slicing: Slicing) -> Iterator[Result]:
        inputs = {
            (name, number): slicing.periodic((name, number), elements)
            for name, members in order.inputs.items()
            for number, elements in enumerate(members)
        }
        for output, _, part in pieces(self._contract(order.call.op, order.product), order.call, inputs):
            elements = narrow(output.expected.one_answer(output.tensor), output.tensor.dtype)
            yield Result(output.name, output.member, output.tensor.shape, payload_of(elements), part.start)

    def _results(self, order: Order) -> Iterator[Result]:
        call, switches = order.call, order.switches
        contract, inputs = self._contract(call.op, order.product), _inputs(order)

        def consult(call: Call, inputs: Inputs) -> AnswerKey:
            return AnswerKey(contract, self._oracle(contract), call, inputs)

        if contract.spec.random:
            torch.manual_seed(crc32(str(list(stream_of(contract, call, inputs))).encode()))
        key = consult(call, inputs) if switches & habits.BY_WORK else None
        work = habits.work_of(key, inputs) if key else habits.Work()
        if (read := habits.as_read(inputs, call, work, switches)) is not inputs:
            key, inputs = None, read
        values = aten.results(contract, call, inputs, switches) if order.is_valid else {}
        if order.is_valid and (not values or switches & {*aten.WAYS_TO_ADD, *contract.spec.faults}):
            values |= stated.results(contract, call, inputs, switches)
        lacks_some = len(values) < sum(len(tensors_in(call.args[name])) for name in contract.outputs)
        if lacks_some or choices.may_choose(contract, call, switches):
            key = key or consult(call, inputs)
            values |= choices.chosen(contract, call, inputs, key, consult, switches)
            for name, member, tensor, expected in key.outputs:
                if (name, member) not in values:
                    values[name, member] = expected.one_answer(tensor).reshape(tensor.shape)
        for (name, member), array in values.items():
            dtype = tensors_in(call.args[name])[member].dtype
            stored = habits.as_written(array, dtype, name in work.rounded, work, switches)
            yield Result(name, member, array.shape, payload_of(stored))
