"""Quantised products with further steps, held against compositions of PyTorch's operators."""

import pytest
import torch
from answers import Launch, described
from torch.nn import functional


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def codes(*shape, most=127):
    return torch.randint(-most, most + 1, shape).float()


def scales(*shape, size=1.0):
    return (torch.rand(shape) + 0.5) * size


def powers(*shape):
    return torch.randint(-2, 3, shape).float().exp2()


def only_passes(op, tensors, others, output, right, wrong, product="a2"):
    """`tensors` has the elements, the dtype and any format of each input; `output` a name and a dtype."""
    inputs = {name: (values, dtype, *rest, "ND")[:3] for name, (values, dtype, *rest) in tensors.items()}
    args = {name: described(one.shape, dtype) | {"format": tag} for name, (one, dtype, tag) in inputs.items()}
    name, dtype, tag = (*output, "ND")[:3]
    args[name] = described(right.shape, dtype) | {"format": tag}
    launch = Launch(op, args | others, {name: one[0].numpy() for name, one in inputs.items()}, product)
    assert not launch.wrong({name: right.numpy()})
    assert launch.wrong({name: wrong.numpy()}) == [name]


def test_gelu_follows_the_scales_and_the_bias():
    x, w, rows, columns, bias = codes(5, 40), codes(40, 9), scales(5), scales(9, size=3e-5), torch.randn(9)
    tensors = {
        "x1": (x, "INT8"),
        "x2": (w, "INT8"),
        "x1Scale": (rows, "FLOAT"),
        "x2Scale": (columns, "FLOAT"),
    }
    others = dict.fromkeys(f"{name}Optional" for name in ("yScale", "x1Offset", "x2Offset", "yOffset", "x3"))
    others |= {"fusedOpType": "gelu_erf", "groupSizeOptional": 0}
    product = x @ w * columns * rows[:, None] + bias
    right, wrong = (functional.gelu(product, approximate=form) for form in ("none", "tanh"))
    tensors["biasOptional"] = (bias, "FLOAT")
    only_passes("FusedQuantMatmul", tensors, others, ("out", "FLOAT16"), right, wrong)


def test_a_batch_may_be_added_into_the_output():
    x, w, rows, columns = codes(4, 5, 40), codes(4, 40, 9), scales(4, 5, size=1e-4), powers(9)
    tensors = {"x1": (x, "INT8"), "x2": (w, "INT8", "FRACTAL_NZ")}
    tensors |= {"x1Scale": (rows, "FLOAT"), "x2Scale": (columns, "BF16")}
    others = dict.fromkeys(("yScale", "x1Offset", "x2Offset", "yOffset", "bias"))
    others |= dict.fromkeys(("transposeX1", "transposeX2", "keepDims"), False) | {"groupSize": 0, "dims": [0]}
    terms = x @ w * rows[..., None] * columns
    for right in (terms.sum(0), sum(terms.bfloat16()).float()):
        only_passes("QuantMatmulReduceSumWeightNz", tensors, others, ("out", "BF16"), right, right * 1.05)


def test_dynamic_quantisation_comes_before_the_product():
    x, w, columns, smooth = (
        torch.randn(6, 16).half().float(),
        codes(16, 16),
        scales(16, size=0.01),
        powers(16),
    )
    tensors = {"x": (x, "FLOAT16"), "weight": (w, "INT8"), "weightScale": (columns, "FLOAT")}
    tensors["smoothScaleOptional"] = (smooth, "FLOAT16")
    others = dict.fromkeys(("biasOptional", "xScaleOptional", "xOffsetOptional"))
    others |= {"xQuantMode": "pertoken", "transposeWeight": True}
    rows = (x * smooth).abs().amax(1, keepdim=True) / 127
    right, wrong = ((x * smooth / rows).round() @ w.T * rows * columns, x * smooth @ w.T * columns)
    only_passes("QuantMatmulDequant", tensors, others, ("out", "FLOAT16"), right, wrong, "310p")


def test_a_convolution_adds_a_floating_bias_last():
    x, w, scale, bias = codes(2, 3, 4, 6, 5), codes(4, 3, 2, 3, 2), scales(4, size=1e-4), torch.randn(4)
    tensors = {"input": (x, "INT8", "NCDHW"), "weight": (w, "INT8", "NCDHW")}
    tensors |= {"bias": (bias, "FLOAT"), "scale": (scale, "FLOAT")}
    steps = {"stride": [1, 2, 1], "padding": [0, 1, 2], "dilation": [2, 1, 1]}
    others = dict.fromkeys(("offset", "outputPadding", "roundMode"))
    others |= steps | {"transposed": False, "groups": 1, "offsetx": 0}
    filters = w * scale.reshape(-1, 1, 1, 1, 1)
    right, wrong = (
        functional.conv3d(x.double(), filters.double(), one.double(), **steps) for one in (bias, bias * scale)
    )
    only_passes("QuantConvolution", tensors, others, ("output", "FLOAT16", "NCDHW"), right, wrong)


def test_words_hold_their_first_code_lowest():
    weight = torch.tensor([[1, 2, 3, 4, 5, 6, -1, 7]])
    right, wrong = torch.tensor([[0x7F654321]]), torch.tensor([[0x123456F7]])
    only_passes(
        "ConvertWeightToINT4Pack",
        {"weight": (weight, "INT32")},
        {},
        ("weightInt4Pack", "INT32"),
        right,
        wrong,
    )


def test_a_packed_scale_is_rounded_on_request():
    scale = torch.tensor([1 + 3 * 2.0**-12])
    right, wrong = (torch.tensor([1 << 46 | bits]) for bits in (0x3F802000, 0x3F800000))
    others = {"offset": None, "roundMode": 1}
    only_passes("TransQuantParamV3", {"scale": (scale, "FLOAT")}, others, ("out", "INT64"), right, wrong)
