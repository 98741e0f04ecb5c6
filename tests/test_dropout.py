"""The oracles of dropout, against PyTorch's own dropout and its gradient."""

import numpy as np
import pytest
import torch

from aclnn_cts.compare import Operand, Tensor
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import Contract
from aclnn_cts.tensor.codecs import narrow

CATALOG, STRICT = Catalog(), Policy("strict", False)
SHAPE, MASK = (37, 301), Tensor((1408,), "UINT8")


def packed(kept, order="little"):
    bits = kept.numpy().reshape(-1)
    return np.packbits(np.pad(bits, (0, -bits.size % 128)), bitorder=order)


def wrong_outputs(op, args, inputs, results):
    contract = Contract(CATALOG.source(op), CATALOG.spec(op).products[0])

    def stored(arrays):
        return {name: [narrow(np.asarray(one), args[name].dtype)] for name, one in arrays.items()}

    key = AnswerKey(contract, Oracle(contract), Call(op, args), stored(inputs))
    findings = key.check(stored(results), {}, STRICT)
    return [one.output.name for one in findings if one.judgement.wrong is not None]


@pytest.fixture(params=["FLOAT", "FLOAT16", "BF16"])
def run(request):
    """The descriptor, the input, the output, the kept elements, and the gradient for the input itself."""
    torch.manual_seed(0)
    tensor, values = Tensor(SHAPE, request.param), torch.randn(SHAPE)
    values[0, :40], values[1, :40] = torch.inf, torch.nan
    x = Operand(tensor, narrow(values.numpy(), tensor.dtype)).wide.float().requires_grad_()
    out, kept = torch.native_dropout(x, 0.3, True)
    out.backward(x.detach())
    return tensor, x.detach(), out.detach(), kept, x.grad


def test_the_output_and_the_mask_are_judged_together(run):
    tensor, x, out, kept, _ = run

    def wrong(p, out, mask):
        args = {
            "input": tensor,
            "p": p,
            "train": True,
            "seed": 0,
            "offset": 0,
            "out": tensor,
            "maskOut": MASK,
        }
        inputs = {"input": x, "maskOut": np.full(MASK.shape, 7)}
        return wrong_outputs("aclnnDropout", args, inputs, {"out": out, "maskOut": mask})

    assert not wrong(0.3, out, packed(kept))
    assert not wrong(0.3, out.masked_fill(~kept, 0), packed(kept))
    assert wrong(0.3, out, packed(kept.roll(1))) == ["out"]
    assert wrong(0.4, out * 0.7 / 0.6, packed(kept))[-1] == "maskOut"
    assert not wrong(0.0, x, np.full(MASK.shape, 7))
    assert wrong(0.0, x, np.full(MASK.shape, 255)) == ["maskOut"]


@pytest.mark.parametrize(
    ("op", "source", "number", "target"),
    [
        ("aclnnDropoutDoMask", "self", {"prob": 0.3}, "out"),
        ("aclnnDropoutBackward", "gradOutput", {"scale": 1 / 0.7}, "out"),
        ("aclnnDropoutV3Grad", "gradY", {"scale": 1 / 0.7}, "gradX"),
    ],
)
def test_a_mask_is_applied_as_autograd_applies_it(run, op, source, number, target):
    tensor, x, _, kept, gradient = run
    args = {source: tensor, "mask": MASK, **number, target: tensor}
    for order, wrong in (("little", []), ("big", [target])):
        assert wrong_outputs(op, args, {source: x, "mask": packed(kept, order)}, {target: gradient}) == wrong
