"""The oracles of grouped products, against PyTorch's own ways to compute them."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from aclnn_cts.compare import Operand
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.descriptors import Tensor
from oracles import grouped_routing

CATALOG, STRICT = Catalog(), Policy("strict", saturating=False)
BEFORE = 3  # what an output holds before the launch, where that counts
COUNTS = torch.tensor([5, 0, 9, 3])
EXPERTS = torch.arange(4).repeat_interleave(COUNTS)  # of each token
LISTS = [COUNTS.cumsum(0), COUNTS, torch.tensor([[0, 5], [2, 9], [3, 3], [1, 0]])]
ALONG_M = {"splitItem": 3, "groupType": 0, "groupListType": 1, "actType": 0}
ALONG_M["groupListOptional"] = COUNTS, "INT64"


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def described(values, dtype, tensor_format="ND"):
    return Tensor(
        tuple(values.shape), dtype, tensor_format, None if values.is_contiguous() else values.stride()
    )


def answer_key(op, product, **arguments):
    """A tensor is its elements and its dtype, and stands for a list of one too. What is not given is null."""
    contract = Contract(CATALOG.source(op), product)
    args, elements = dict.fromkeys(contract.params) | arguments, {}
    for name, one in arguments.items():
        if (param := contract.params[name]).holds_tensors:
            args[name] = described(*one) if param.type == "tensor" else (described(*one),)
            elements[name] = [narrow(one[0].contiguous().numpy(), one[1])]
    call = Call(contract.op, args)
    assert contract.judge(call) is VALID, contract.judge(call).rule
    given = {name: elements.pop(name)[0] for name in contract.outputs if name in elements}
    elements |= {
        name: [np.full_like(one, BEFORE)] for name, one in given.items() if contract.params[name].is_read
    }
    results = {name: [one.tobytes()] for name, one in given.items()}
    return AnswerKey(contract, Oracle(contract), call, elements), results


def passes(op="GroupedMatmulV5", product="a2", **arguments):
    key, results = answer_key(op, product, **arguments)
    assert key.outputs
    return all(one.judgement.wrong is None for one in key.check(results, {}, STRICT))


def by_token(x, weights):
    return torch.einsum("mk,mkn->mn", x.float(), weights.float()[EXPERTS])


def codes(*shape, most=128):
    return torch.randint(-most, most, shape)


@pytest.mark.parametrize("kind", range(3))
def test_each_kind_of_list_gives_each_token_its_expert_and_leaves_the_rest_alone(kind):
    x, weight, bias = torch.randn(20, 24), torch.randn(4, 24, 8), torch.randn(4, 8)
    right = torch.cat([by_token(x[:17], weight) + bias[EXPERTS], torch.full((3, 8), BEFORE)])
    call = ALONG_M | {"groupListType": kind, "groupListOptional": (LISTS[kind], "INT64")}
    call |= {"x": (x, "FLOAT"), "weight": (weight, "FLOAT"), "biasOptional": (bias, "FLOAT")}
    assert passes(out=(right, "FLOAT"), **call)
    for row in (16, 17):
        assert not passes(out=(right.index_fill(0, torch.tensor(row), 0), "FLOAT"), **call)


def test_groups_along_k_are_the_gradient_of_the_weights():
    x, weight, grad = torch.randn(17, 24), torch.randn(4, 24, 8, requires_grad=True), torch.randn(17, 8)
    (right,) = torch.autograd.grad(by_token(x, weight), weight, grad)
    call = ALONG_M | {"groupType": 2, "x": (x.T, "FLOAT"), "weight": (grad, "FLOAT")}
    assert passes(out=(right, "FLOAT"), **call)
    assert not passes(out=(right.index_fill(0, torch.tensor(1), 1e-3), "FLOAT"), **call)


@pytest.mark.parametrize(
    ("code", "activation"),
    [
        (0, torch.clone),
        (1, torch.relu),
        (2, lambda x: functional.gelu(x, approximate="tanh")),
        (4, lambda x: x * torch.sigmoid(1.702 * x)),
        (5, functional.silu),
    ],
)
def test_int8_is_the_product_of_what_pytorch_dequantises(code, activation):
    x, weight, bias = codes(17, 40), codes(4, 40, 8), codes(4, 8, most=30000)
    scale, tokens = torch.rand(4, 8) / 100, torch.rand(17) / 50
    right = activation((by_token(x, weight) + bias[EXPERTS]) * scale[EXPERTS] * tokens[:, None])
    call = ALONG_M | {"x": (x, "INT8"), "weight": (weight, "INT8"), "biasOptional": (bias, "INT32")}
    call |= {"scaleOptional": (scale, "FLOAT"), "perTokenScaleOptional": (tokens, "FLOAT"), "actType": code}
    assert passes(out=(right, "FLOAT16"), **call)
    assert not passes(out=(right * 1.003, "FLOAT16"), **call)


def test_int4_weights_in_groups_may_be_dequantised_in_float16():
    x, weight = torch.randn(17, 64).half(), codes(4, 64, 8, most=8)
    scale, offset = torch.rand(4, 2, 8).half(), torch.randn(4, 2, 8).half()
    held = (weight.half() + offset.repeat_interleave(32, 1)) * scale.repeat_interleave(32, 1)
    call = ALONG_M | {"x": (x, "FLOAT16"), "weight": (weight, "INT4"), "product": "950"}
    call |= {"antiquantScaleOptional": (scale, "FLOAT16"), "antiquantOffsetOptional": (offset, "FLOAT16")}
    assert passes(out=(by_token(x, held), "FLOAT16"), **call)


@pytest.mark.parametrize("has_offset", [False, True])
def test_int8_times_int4_is_the_plain_product_once_its_bias_is_added(has_offset):
    x, weight, tokens = codes(17, 512), codes(4, 512, 8, most=8), torch.rand(17)
    scale = (torch.rand(4, 1 if has_offset else 2, 8) / 100).half().float()
    offset = torch.randn(4, 1, 8) / 100 * has_offset
    scaled = weight * scale.repeat_interleave(512 // scale.shape[1], 1)
    call = ALONG_M | {
        "x": (x, "INT8"),
        "weight": (weight, "INT4"),
        "biasOptional": (8 * scaled.sum(1), "FLOAT"),
    }
    call |= {
        "scaleOptional": (scale.view(torch.int32).long(), "UINT64"),
        "perTokenScaleOptional": (tokens, "FLOAT"),
    }
    call |= {"offsetOptional": (offset, "FLOAT")} if has_offset else {}
    right = by_token(x, scaled + offset) * tokens[:, None]
    assert passes(out=(right, "FLOAT16"), **call)
    assert not passes(out=(right * 1.02, "FLOAT16"), **call)


def test_along_k_each_group_starts_a_block_of_scales():
    counts, x, weight = [130, 0, 70], codes(200, 3, most=8).float(), codes(200, 5, most=8).float()
    tokens, scale = torch.rand(4, 3), torch.rand(4, 1)
    blocks = torch.tensor([0] * 128 + [1] * 2 + [3] * 70)
    pairs = zip((x * tokens[blocks]).split(counts), (weight * scale[blocks]).split(counts))
    call = ALONG_M | {"groupType": 2, "groupListOptional": (torch.tensor(counts), "INT64"), "product": "950"}
    call |= {"x": (x.T, "FLOAT8_E4M3FN"), "weight": (weight, "FLOAT8_E4M3FN")}
    call |= {"scaleOptional": (scale, "FLOAT"), "perTokenScaleOptional": (tokens.T, "FLOAT")}
    assert passes(out=(torch.stack([left.T @ right for left, right in pairs]), "FLOAT"), **call)


def test_swiglu_reads_tiles_and_quantises_each_row():
    x, weight, scale, tokens = codes(17, 32), codes(4, 32, 64), torch.rand(4, 64) / 100, torch.rand(17) / 50
    gate, linear = (by_token(x, weight) * scale[EXPERTS] * tokens[:, None]).chunk(2, -1)
    gated = functional.silu(gate) * linear
    steps = gated.abs().amax(-1) / 127
    right = (gated / steps[:, None]).round()
    tiles = torch.stack(weight.split(32, -1), 1).reshape(4, 2, 2, 16, 32)
    call = {
        "op": "GroupedMatmulSwigluQuantWeightNZ",
        "x": (x, "INT8"),
        "weight": (tiles, "INT8", "FRACTAL_NZ"),
    }
    call |= {"weightScale": (scale, "FLOAT"), "xScale": (tokens, "FLOAT"), "groupList": (LISTS[0], "INT64")}
    assert passes(output=(right, "INT8"), outputScale=(steps, "FLOAT"), **call)
    assert not passes(output=((gated / steps[:, None]).trunc(), "INT8"), outputScale=(steps, "FLOAT"), **call)


def test_a_list_that_overruns_x_gives_no_result():
    call = ALONG_M | {"x": (torch.ones(16, 2), "FLOAT"), "weight": (torch.ones(4, 2, 2), "FLOAT")}
    key, _ = answer_key("GroupedMatmulV4", "a2", out=(torch.ones(16, 2), "FLOAT"), **call)
    assert "do not fit" in key.undefined["out"]


def test_each_member_of_a_list_gets_its_own_tiles():
    contract = Contract(CATALOG.source("GroupedMatmulWeightNz"), "a2")
    weights = Tensor((32, 64), "BF16", "FRACTAL_NZ"), Tensor((32, 64), "BF16", "FRACTAL_NZ", (1, 32))
    passed = contract.as_passed(Call(contract.op, dict.fromkeys(contract.params) | {"weight": weights}))
    assert [one.storage for one in passed.args["weight"]] == [(4, 2, 16, 16), (2, 4, 16, 16)]


def routed(rows):
    """The arguments that combine 17 rows into 9, and what PyTorch makes of them."""
    logits, places, shared = (
        torch.randn(17),
        torch.randint(9, (17,)),
        torch.randn(2, rows.shape[1]).bfloat16(),
    )
    right = functional.one_hot(places, 9).T.float() @ (rows * logits[:, None])
    right[3:5] += shared.float() / 2
    call = {"dtype": 0, "sharedInputWeight": 0.5, "sharedInputOffset": 3, "groupListType": 1}
    call |= {"groupListOptional": (COUNTS, "INT64"), "sharedInputOptional": (shared.float(), "BF16")}
    call |= {"logitOptional": (logits, "FLOAT"), "rowIndexOptional": (places, "INT64")}
    return call | {"op": "GroupedMatmulFinalizeRoutingV3", "product": "950", "transposeX1": False}, right


def mx_operands(n):
    """Codes and scales for a k of 96, and their product."""
    x, weight = codes(17, 96, most=8).float(), codes(4, 96, n, most=8).float()
    tokens, scale = torch.exp2(codes(17, 2, 2, most=2) - 3.0), torch.exp2(codes(4, 2, n, 2, most=2) - 3.0)
    groups = torch.arange(96) // 32
    product = by_token(x * tokens[:, groups // 2, groups % 2], weight * scale.mT.flatten(1, 2)[:, groups])
    return (x, "FLOAT8_E4M3FN"), weight, (tokens, "FLOAT8_E8M0"), scale, product


@pytest.mark.parametrize("transposed", [False, True])
def test_routing_weights_each_row_and_adds_it_to_its_token(transposed):
    x, weight, tokens, scale, product = mx_operands(10)
    bias = torch.randn(4, 10).bfloat16().float()
    call, right = routed(product + bias[EXPERTS])
    weight, scale = (one.transpose(1, 2).contiguous() if transposed else one for one in (weight, scale))
    call |= {"x1": x, "x2": (weight, "FLOAT8_E4M3FN"), "scaleOptional": (scale, "FLOAT8_E8M0")}
    call |= {"pertokenScaleOptional": tokens, "biasOptional": (bias, "BF16"), "transposeX2": transposed}
    assert passes(out=(right, "FLOAT"), **call)
    assert not passes(out=(right * 1.001, "FLOAT"), **call)


def test_a_models_weight_is_drawn_and_a_column_that_does_not_repeat_is_judged():
    def operand(dtype, values):
        return Operand(Tensor(tuple(values.shape), dtype), narrow(values.numpy(), dtype))

    x, tokens, places = codes(17, 256), torch.ones(17), operand("INT64", torch.arange(17))
    given = [
        operand("INT8", x),
        operand("INT8", torch.zeros(4, 256, 400)),
        operand("FLOAT", torch.ones(4, 400)),
    ]
    given += [operand("FLOAT", tokens), operand("INT64", COUNTS), 1, None, 0, 0, None, places]
    given.append(Tensor((17, 400), "FLOAT"))
    drawn = grouped_routing.data(np.random.default_rng(0), given)
    weight, scale = drawn["x2"].clone(), drawn["scale"].float()
    assert weight.float().std() > 50
    for change in (0, 1):
        weight[2, :, 399] ^= change
        given[1:3] = operand("INT8", weight), operand("FLOAT", scale)
        right = by_token(x, weight).double() * scale[EXPERTS]
        torch.testing.assert_close(grouped_routing.combined(given).values, right)


def mx_quantised(values, exponents_of):
    blocks = values.unflatten(-1, (-1, 32))
    scales = exponents_of(blocks.abs().amax(-1)).exp2()
    quotients = (blocks / scales[..., None]).clamp(-448, 448).flatten(-2)
    return (quotients.to(torch.float8_e4m3fn).float(), "FLOAT8_E4M3FN"), (
        scales.view(17, -1, 2),
        "FLOAT8_E8M0",
    )


def test_mx_swiglu_takes_either_rounding_of_the_exponent_but_no_other():
    x, weight, tokens, scale, product = mx_operands(128)
    gate, linear = product.chunk(2, -1)
    call = {"op": "GroupedMatmulSwigluQuantV2", "product": "950", "x": x, "xScale": tokens}
    call |= {"weight": (weight, "FLOAT8_E4M3FN"), "weightScale": (scale, "FLOAT8_E8M0")}
    call |= {"groupList": (COUNTS, "INT64"), "groupListType": 1, "dequantMode": 2, "quantMode": 2}
    for whole, is_right in ((torch.floor, True), (torch.round, True), (torch.ceil, False)):
        out, scales = mx_quantised(functional.silu(gate) * linear, lambda top, f=whole: f(top.log2()) - 8)
        assert passes(output=out, outputScale=scales, dequantDtype=0, **call) == is_right


@pytest.mark.parametrize("algorithm", [0, 1])
def test_gelu_is_quantised_by_the_algorithm_that_is_asked_for(algorithm):
    x, weight, tokens, scale, product = mx_operands(64)
    call = {"op": "GroupedMatmulActivationQuantWeightNz", "product": "950", "x": x, "xScaleOptional": tokens}
    call |= {"weight": (weight, "FLOAT8_E4M3FN", "FRACTAL_NZ"), "weightScale": (scale, "FLOAT8_E8M0")}
    call |= {"groupList": (COUNTS, "INT64"), "groupListType": 1, "activationType": "gelu_tanh"}
    exponents = (lambda top: top.log2().floor() - 8, lambda top: (top / 448).log2().ceil())
    for used, exponents_of in enumerate(exponents):
        y, scales = mx_quantised(functional.gelu(product, approximate="tanh"), exponents_of)
        assert passes(y=y, yScale=scales, scaleAlg=algorithm, dstTypeMax=0.0, **call) == (used == algorithm)


def test_int4_swiglu_is_smoothed_by_expert_before_it_is_quantised():
    x, weight, tokens = codes(17, 32, most=8), codes(4, 32, 16, most=8), torch.rand(17) + 0.5
    scale, smooth = (torch.rand(4, 16) / 50).half().float(), torch.rand(4, 8) + 0.2
    gate, linear = (by_token(x, weight) * scale[EXPERTS] * tokens[:, None]).chunk(2, -1)
    call = {"op": "GroupedMatmulSwigluQuantV2", "x": (x, "INT4"), "weight": (weight, "INT4")}
    call |= {"weightScale": (scale.view(torch.int32).long(), "UINT64"), "xScale": (tokens, "FLOAT")}
    call |= {"smoothScale": (smooth, "FLOAT"), "groupList": (LISTS[0], "INT64"), "groupListType": 0}
    call |= {"dequantMode": 0, "dequantDtype": 28, "quantMode": 0}
    for factors, is_right in ((smooth, True), (smooth.roll(1, 0), False)):
        gated = functional.silu(gate) * linear * factors[EXPERTS]
        steps = gated.abs().amax(-1) / 127
        results = {"output": ((gated / steps[:, None]).round(), "INT8"), "outputScale": (steps, "FLOAT")}
        assert passes(**results, **call) == is_right
