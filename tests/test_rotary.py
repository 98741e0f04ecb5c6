"""The rotary oracles against complex multiplication, and against autograd."""

import numpy as np
import pytest
import torch
from answers import Launch, described

MODES = ("half", "interleave", "quarter", "interleave-half")


def normal(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed)).half().double()


def turned(x, angles, mode):
    """Each pair as a complex number, times one of size 1."""
    if mode == "quarter":
        return torch.cat([turned(*two, "half") for two in zip(x.chunk(2, -1), angles.chunk(2, -1))], -1)
    pairs = x.chunk(2, -1) if mode == "half" else (x[..., ::2], x[..., 1::2])
    product = torch.view_as_real(torch.complex(*pairs) * torch.polar(torch.ones_like(angles), angles))
    return (product if mode == "interleave" else product.mT).flatten(-2)


def for_each_element(angles, mode):
    if mode == "quarter":
        return torch.cat([for_each_element(one, "half") for one in angles.chunk(2, -1)], -1)
    return angles.repeat_interleave(2, -1) if mode == "interleave" else torch.cat((angles, angles), -1)


def launched(op, tensors, outputs, dtype="FLOAT", **others):
    args = {name: described(one.shape, dtype) for name, one in (tensors | outputs).items()}
    data = {name: one.detach().numpy() for name, one in tensors.items()}
    if "positions" in tensors:
        args["positions"]["dtype"] = "INT64"
    return Launch(op, args | others, data, "950")


@pytest.mark.parametrize("mode", range(4), ids=MODES)
def test_a_rotation_is_a_complex_product(mode):
    x, angles = normal(2, 3, 4, 16), normal(1, 3, 1, 8, seed=1)
    spread = for_each_element(angles, MODES[mode])
    tensors = {"x": x, "cos": spread.cos(), "sin": spread.sin()}
    launch = launched("aclnnRotaryPositionEmbedding", tensors, {"out": x}, mode=mode)
    for other in MODES:
        assert launch.wrong({"out": turned(x, angles, other)}) == ([] if other == MODES[mode] else ["out"])


@pytest.mark.parametrize("table", [(1, 3, 1), (2, 1, 4), (2, 3, 4), (3, 1)], ids=str)
@pytest.mark.parametrize("mode", range(4), ids=MODES)
def test_the_gradients_are_those_of_autograd(mode, table):
    x, dy = normal(2, 3, 4, 8).requires_grad_(), normal(2, 3, 4, 8, seed=1)
    cos, sin = (normal(*table, 8, seed=seed).requires_grad_() for seed in (2, 3))
    straight, crossed = (turned(x, torch.full((4,), a).double(), MODES[mode]) for a in (0, 1))
    crossed = (crossed - straight * np.cos(1)) / np.sin(1)
    gradients = torch.autograd.grad(straight * cos + crossed * sin, (x, cos, sin), dy)
    results = dict(zip(("dxOut", "dcosOut", "dsinOut"), gradients))
    tensors = {"dy": dy, "cos": cos, "sin": sin, "xOptional": x}
    launch = launched("aclnnRotaryPositionEmbeddingGrad", tensors, results, mode=mode)
    assert not launch.wrong(results)
    assert launch.wrong({name: -one for name, one in results.items()}) == list(results)


@pytest.mark.parametrize(("dtype", "native"), [("FLOAT16", torch.float16), ("BF16", torch.bfloat16)])
def test_the_formula_in_16_bits_passes(dtype, native):
    x, cos, sin = (normal(64, 2, 64, seed=seed).to(native) for seed in range(3))
    result = x * cos + torch.cat((-x[..., 32:], x[..., :32]), -1) * sin
    tensors = {"x": x.double(), "cos": cos.double(), "sin": sin.double()}
    launch = launched("aclnnRotaryPositionEmbedding", tensors, {"out": x}, dtype, mode=0)
    assert not launch.wrong({"out": result.double()})


@pytest.mark.parametrize("mode", MODES[:3])
def test_the_rest_of_a_head_keeps_its_bits(mode):
    heads, angles = {"queryRef": normal(2, 3, 5, 24), "keyRef": normal(2, 1, 5, 24)}, normal(1, 1, 5, 8)
    spread = for_each_element(angles, mode)
    tensors = heads | {"cos": spread.cos(), "sin": spread.sin()}
    launch = launched("aclnnApplyRotaryPosEmbV2", tensors, {}, layout=3, rotaryMode=mode)
    results = {
        name: torch.cat((turned(x[..., :16], angles, mode), x[..., 16:]), -1) for name, x in heads.items()
    }
    assert not launch.wrong(results)
    results["keyRef"][1, 0, 4, 16] *= 1 + 2.0**-22
    assert launch.wrong(results, accuracy="vendor") == ["keyRef"]


@pytest.mark.parametrize("sections", [None, [8, 12, 12], [16, 16, 16, 16]], ids=str)
@pytest.mark.parametrize("mode", MODES[:2])
def test_each_section_takes_its_own_positions(mode, sections):
    pairs = sum(sections or [16])
    frequencies = 10000 ** -(torch.arange(pairs).double() / pairs)
    positions = torch.randperm(40)[: 5 * len(sections or [0])].reshape(-1, 5)
    angles = torch.cat(
        [row[:, None] * own for row, own in zip(positions, frequencies.split(sections or pairs))], -1
    )
    every = torch.arange(40)[:, None] * frequencies
    tensors = {
        "positions": positions.squeeze(0),
        "queryIn": normal(5, 2 * 160),
        "keyIn": normal(5, 160, seed=1),
        "cosSinCache": torch.cat((every.cos(), every.sin()), -1),
    }
    results = {}
    for name in ("query", "key"):
        start, rest = tensors[f"{name}In"].unflatten(1, (-1, 160)).tensor_split([2 * pairs], -1)
        results[f"{name}Out"] = torch.cat((turned(start, angles[:, None], mode), rest), -1).flatten(1)
    others = {"mropeSection": sections, "headSize": 160, "isNeoxStyle": mode == "half"}
    assert not launched("aclnnRopeWithSinCosCache", tensors, results, **others).wrong(results)
