"""The oracles of quantised and transposed products, against PyTorch's own ways to compute them."""

import numpy as np
import pytest
import torch

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import seeded
from aclnn_cts.cases.plan import Plan
from aclnn_cts.compare.answer_key import AnswerKey
from aclnn_cts.compare.oracle import Oracle
from aclnn_cts.compare.policies import Policy
from aclnn_cts.spec.call import Call
from aclnn_cts.spec.catalog import Catalog
from aclnn_cts.spec.contract import VALID, Contract
from aclnn_cts.tensor.codecs import narrow
from aclnn_cts.tensor.descriptors import Tensor
from aclnn_cts.tensor.fractal import tiled_shape, to_tiles

CATALOG, STRICT = Catalog(), Policy("strict", saturating=False)
V5 = {"transposeX1": False, "transposeX2": False, "groupSize": 0}
ORDERS = {"permX1": (1, 0, 2), "permX2": (0, 1, 2), "permY": (1, 0, 2), "batchSplitFactor": 1}


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def passes(op, product, result, **arguments):
    """A tensor is its elements and its dtype. `result` is the output's, and what is not given is null."""
    contract = Contract(CATALOG.source(op), product)
    tensors = {name: one for name, one in arguments.items() if contract.params[name].holds_tensors}
    inputs = {name: [narrow(values.numpy(), dtype)] for name, (values, dtype) in tensors.items()}
    tensors[contract.outputs[0]] = result
    described = {name: Tensor(tuple(values.shape), dtype) for name, (values, dtype) in tensors.items()}
    call = Call(contract.op, dict.fromkeys(contract.params) | arguments | described)
    assert contract.judge(call) is VALID, contract.judge(call).rule
    key = AnswerKey(contract, Oracle(contract), call, inputs)
    return key.judge(0, narrow(result[0].numpy(), result[1]).reshape(-1), STRICT).wrong is None


def int8(*shape, most=128):
    return torch.randint(-most, most, shape, dtype=torch.int8)


def float8(*shape):
    return torch.randn(shape).to(torch.float8_e4m3fn).float()


def scales(*shape):
    return (torch.rand(shape) + 0.5) / 64


def packed(scale):
    return scale.view(torch.int32).long() | 1 << 46


def words(nibbles):
    pairs = (nibbles[..., ::2] & 15) | nibbles[..., 1::2] << 4
    return pairs.contiguous().view(torch.int32)


def fake_quantised(values, scale, zero, axis, most):
    """What PyTorch makes of real numbers, and the codes that stand for that."""
    near = torch.fake_quantize_per_channel_affine(values, scale, zero.int(), axis, -most, most - 1)
    return near, ((near / scale.unsqueeze(1 - axis)).round() + zero.unsqueeze(1 - axis)).to(torch.int8)


def test_int8_by_token_and_channel_is_a_product_of_fake_quantised_tensors():
    rows, columns, bias = scales(5), scales(9), torch.randn(9)
    left, x = fake_quantised(torch.randn(5, 70), rows, torch.zeros(5), 0, 128)
    right, w = fake_quantised(torch.randn(70, 9), columns, torch.zeros(9), 1, 128)
    given = V5 | {
        "x1": (x, "INT8"),
        "x2": (w, "INT8"),
        "x1Scale": (rows, "FLOAT"),
        "x2Scale": (columns, "FLOAT"),
    }
    result = torch.addmm(bias, left, right), "FLOAT16"
    assert passes("QuantMatmulV5", "a2", result, bias=(bias, "FLOAT"), **given)
    assert not passes("QuantMatmulV5", "a2", result, **given)


def test_an_int8_result_is_pytorchs_quantisation_of_the_sums():
    x, w, bias, scale = int8(6, 40), int8(40, 8), int8(8).int() * 50, (scales(8) / 8).half().float()
    sums, zero = (x.int() @ w.int() + bias).float(), torch.arange(-4, 4)
    codes = torch.fake_quantize_per_channel_affine(sums, 1 / scale, zero.int(), 1, -128, 127) * scale + zero
    given = {
        "x1": (x, "INT8"),
        "x2": (w, "INT8"),
        "bias": (bias, "INT32"),
        "x2Offset": (zero.float(), "FLOAT"),
    }
    given |= V5 | {"x2Scale": (packed(scale) | (zero & 511) << 37, "INT64")}
    assert passes("QuantMatmulV5", "a2", (codes.round(), "INT8"), **given)
    assert not passes("QuantMatmulV5", "a2", (codes.round() - zero, "INT8"), **given)


def test_blocks_are_a_kronecker_product_of_the_scales():
    x, w, rows, blocks = float8(3, 200), float8(200, 130), scales(3, 2) * 64, scales(2, 2)
    left = x * torch.kron(rows, torch.ones(1, 128))[:, :200]
    right = w * torch.kron(blocks, torch.ones(128, 128))[:200, :130]
    given = {"x1": (x, "FLOAT8_E4M3FN"), "x2": (w, "FLOAT8_E4M3FN"), "x1Scale": (rows, "FLOAT")}
    given |= V5 | {"groupSize": 4303356032}
    assert passes("QuantMatmulV5", "950", (left @ right, "FLOAT"), x2Scale=(blocks, "FLOAT"), **given)
    assert not passes("QuantMatmulV5", "950", (left @ right, "FLOAT"), x2Scale=(blocks.T, "FLOAT"), **given)


def test_mx_scales_come_in_pairs_of_groups():
    x, w = float8(3, 2, 128), float8(2, 128, 5)
    rows, columns = (torch.exp2(int8(*shape, most=3).float()) for shape in ((3, 2, 2, 2), (2, 2, 5, 2)))
    factors = x.view(3, 2, 2, 2, 32), rows, w.view(2, 2, 2, 32, 5), columns
    given = {"x1": (x, "FLOAT8_E4M3FN"), "x2": (w, "FLOAT8_E4M3FN"), "dtype": 27, "groupSize": 32}
    given |= ORDERS | {"x1Scale": (rows, "FLOAT8_E8M0"), "x2Scale": (columns, "FLOAT8_E8M0")}
    result = torch.einsum("mbpqk,mbpq,bpqkn,bpnq->mbn", *factors), "BF16"
    assert passes("TransposeQuantBatchMatMul", "950", result, **given)


def test_int8_times_int4_has_two_readings_and_needs_its_offset():
    x, w, rows, groups = int8(2, 512), int8(512, 8, most=8), scales(2, 1), scales(2, 8).half().float()
    weights = (w.view(2, 256, 8) * groups[:, None]).view(512, 8)
    offset = 8 * weights.sum(0)
    given = {
        "x1": (x, "INT8"),
        "x2": (words(w), "INT32"),
        "x1Scale": (rows, "FLOAT"),
        "yOffset": (offset, "FLOAT"),
    }
    given |= V5 | {"x2Scale": (packed(groups), "INT64"), "groupSize": 256}
    results = [((x.float() @ weights + times * offset) * rows, "FLOAT16") for times in (0, 1, -1)]
    assert [passes("QuantMatmulV5", "a2", one, **given) for one in results] == [True, True, False]


def test_a_weight_in_words_is_dequantised_group_by_group():
    x, scale, zero = torch.randn(3, 64).half().float(), scales(2, 16).half().float(), int8(2, 16, most=4)
    groups = map(fake_quantised, torch.randn(2, 32, 16) / 16, scale, zero, (1, 1), (8, 8))
    weights, w = map(torch.cat, zip(*groups))
    result = x @ weights, "FLOAT16"
    given = {"x": (x, "FLOAT16"), "weight": (words(w), "INT32"), "antiquantScale": (scale, "FLOAT16")}
    given |= {"antiquantOffsetOptional": (-zero.float(), "FLOAT16"), "antiquantGroupSize": 32}
    assert passes("WeightQuantBatchMatmulV3", "a2", result, innerPrecise=0, **given)


def test_a_split_batch_keeps_neighbours_together():
    x, w = torch.randn(3, 4, 8), torch.randn(4, 8, 5)
    parts = torch.stack([one.flatten(1) for one in torch.einsum("mbk,bkn->mbn", x, w).chunk(2, 1)])
    given = ORDERS | {"x1": (x, "FLOAT"), "x2": (w, "FLOAT"), "cubeMathType": 0, "batchSplitFactor": 2}
    assert passes("TransposeBatchMatMul", "a2", (parts, "FLOAT"), **given)


@pytest.mark.parametrize("dtype", ["INT8", "FLOAT16"])
def test_the_converted_weight_is_what_the_products_read(dtype):
    weight, tiled = int8(2, 32, 64), Tensor((2, 32, 64), dtype, "FRACTAL_NZ")
    tiled.storage = tiled_shape(tiled)
    stored = torch.from_numpy(np.array(to_tiles(weight.numpy(), tiled))).view(weight.shape)
    assert passes("TransMatmulWeight", "a2", (stored, dtype), mmWeightRef=(weight, dtype))
    assert not passes("TransMatmulWeight", "a2", (weight, dtype), mmWeightRef=(weight, dtype))


def test_a_mode_with_no_small_call_is_drawn_all_the_same():
    builder = CallBuilder(Contract(CATALOG.source("TransposeQuantBatchMatMul"), "950"))
    assert builder.valid(Plan("FLOAT8_E5M2"), seeded(0)).args["x2"].shape[1:] == (512, 128)
