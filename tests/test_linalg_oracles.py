"""Second opinions on the factorisations, products and deformable convolutions that ATen cannot give."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described


def normal(*shape, seed=0):
    return torch.from_numpy(np.random.default_rng(seed).standard_normal(shape)).float()


def factoring(op, name, shape, dtype, outputs, **attributes):
    """The launch, and the matrices that the spec fitted to it."""
    tensors = {key: described(one, dtype) for key, one in {name: shape, **outputs}.items()}
    launch = Launch(op, tensors | attributes, {name: np.zeros(shape)}, seed=1)
    return launch, torch.from_numpy(launch.inputs[name][0])


def refused(launch, **results):
    return launch.wrong({name: one.detach().resolve_conj().numpy() for name, one in results.items()})


@pytest.mark.parametrize(("dtype", "phase"), [("FLOAT", -1), ("COMPLEX64", 0.6 + 0.8j)])
def test_qr_takes_any_signs_and_any_completion(dtype, phase):
    launch, a = factoring("LinalgQr", "self", (3, 9, 5), dtype, {"Q": (3, 9, 9), "R": (3, 9, 5)}, mode=1)
    q, r = torch.linalg.qr(a, "complete")
    turned = q[..., [0, 1, 2, 3, 4, 8, 7, 6, 5]] / phase
    assert not refused(launch, Q=turned, R=r * phase)
    assert refused(launch, Q=turned, R=r) == ["R"]
    assert refused(launch, Q=q[..., [0, 1, 2, 3, 4, 5, 5, 7, 8]], R=r) == ["Q"]
    assert refused(launch, Q=q.flip(-1), R=r.flip(-2)) == ["R"]
    assert refused(launch, Q=q, R=r * 1.001) == ["R"]


def test_r_alone_takes_any_signs():
    launch, a = factoring("LinalgQr", "self", (2, 4, 6), "FLOAT", {"Q": (0,), "R": (2, 4, 6)}, mode=2)
    r = torch.linalg.qr(a).R
    assert not refused(launch, R=r * torch.tensor([[1], [-1], [-1], [1]]))
    assert refused(launch, R=r * torch.tensor([1, 1, 1, 1, 1, -1]))


@pytest.mark.parametrize(("dtype", "phase"), [("FLOAT", -1), ("COMPLEX64", 0.6 + 0.8j)])
def test_svd_takes_any_order_and_signs(dtype, phase):
    outputs = {"sigma": (2, 4), "u": (2, 7, 4), "v": (2, 4, 4)}
    launch, a = factoring("Svd", "input", (2, 7, 4), dtype, outputs, fullMatrices=False, computeUV=True)
    u, sigma, vh = torch.linalg.svd(a, full_matrices=False)
    assert not refused(launch, sigma=sigma.flip(-1), u=u.flip(-1) * phase, v=vh.mH.flip(-1) * phase)
    assert not refused(launch, sigma=sigma, u=u, v=vh.mT)
    assert refused(launch, sigma=sigma.flip(-1), u=u, v=vh.mH) == ["v"]
    assert refused(launch, sigma=sigma, u=u, v=vh) == ["v"]
    assert refused(launch, sigma=-sigma, u=-u, v=vh.mH) == ["sigma"]


def test_complex_determinants_follow_pytorch():
    launch, a = factoring("Slogdet", "self", (40, 6, 6), "COMPLEX64", {"signOut": (40,), "logOut": (40,)})
    sign, size = torch.linalg.slogdet(a)
    assert not refused(launch, signOut=sign, logOut=size)
    assert refused(launch, signOut=sign.conj(), logOut=size) == ["signOut"]
    launch, a = factoring("Logdet", "self", (40, 6, 6), "COMPLEX64", {"out": (40,)})
    assert not refused(launch, out=a.logdet())
    assert refused(launch, out=a.logdet().real)


def test_gemm_transposes_by_any_flag_but_zero():
    a, b, c = (normal(5, 5, seed=seed) for seed in range(3))
    args = dict.fromkeys(("A", "B", "C", "out"), described((5, 5), "FLOAT"))
    args |= {"alpha": 2.0, "beta": 0.5, "transA": -1, "transB": 0, "cubeMathType": 0}
    launch = Launch("Gemm", args, {"A": a, "B": b, "C": c})
    assert not refused(launch, out=2 * a.T @ b + 0.5 * c)
    assert refused(launch, out=2 * a @ b.T + 0.5 * c)


def test_a_split_weight_needs_its_low_half():
    x, high, low = (normal(8, 8, seed=seed).bfloat16().float() for seed in range(3))
    args = dict.fromkeys(("x", "wHigh", "wLow"), described((8, 8), "BF16"))
    args |= {"y": described((8, 8), "FLOAT"), "wLowScale": 1 / 256, "yDtype": 0}
    launch = Launch("MatmulEmuSplitWeight", args, {"x": x, "wHigh": high, "wLow": low}, "950")
    assert not refused(launch, y=x @ (high + low / 256))
    assert refused(launch, y=x @ high + (x @ low).bfloat16() / 256)


@pytest.mark.parametrize("dtype", ["INT8", "INT64", "DOUBLE"])
def test_addmv_outside_the_cube_dtypes(dtype):
    start, matrix, vector = (normal(*shape).mul(2).round().double() for shape in ((6,), (6, 4), (4,)))
    args = {
        name: described(shape, dtype)
        for name, shape in {"self": (6,), "mat": (6, 4), "vec": (4,), "out": (6,)}.items()
    }
    args |= {"alpha": {"value": 2, "dtype": dtype}, "beta": {"value": -3, "dtype": dtype}, "cubeMathType": 0}
    launch = Launch("Addmv", args, {"self": start, "mat": matrix, "vec": vector})
    assert not refused(launch, out=torch.addmv(start, matrix, vector, beta=-3, alpha=2))
    assert refused(launch, out=torch.addmv(start, matrix, vector, beta=2, alpha=-3))


GEOMETRY = {
    "kernelSize": [2, 3],
    "stride": [1, 1, 2, 1],
    "padding": [1, 0, 2, 1],
    "dilation": [1, 1, 1, 2],
    "groups": 2,
    "deformableGroups": 3,
    "modulated": True,
}
IMAGE, FILTERS, OFFSETS, RESULT, SAMPLES = (
    (2, 6, 6, 5),
    (4, 3, 2, 3),
    (2, 54, 3, 4),
    (2, 4, 3, 4),
    (2, 6, 6, 12),
)


# The channel of x, y or mask, for one of three deformable groups and one of six taps.
ORDERS = {
    "planes": lambda part, group, tap: 18 * part + 6 * group + tap,
    "by group": lambda part, group, tap: 18 * group + 6 * part + tap,
    "by tap": lambda part, group, tap: 18 * group + 3 * tap + part,
    "pairs": lambda part, group, tap: 36 + 6 * group + tap if part == 2 else 12 * group + 2 * tap + part,
    "torchvision": lambda part, group, tap: ORDERS["pairs"]((1, 0, 2)[part], group, tap),
}


def deformed(order, x, weight, offset, bias):
    """By grid_sample, on a grid that has a patch for each output position."""
    offset = offset[:, [order(*place) for place in np.ndindex(3, 3, 6)]]
    along_x, along_y, mask = (
        offset.reshape(2, 3, 3, 2, 3, 3, 4).permute(1, 0, 2, 5, 3, 6, 4).reshape(3, 6, 6, 12)
    )
    rows = torch.tensor([2 * at + tap - 1 for at in range(3) for tap in range(2)])[:, None]
    columns = torch.tensor([at + 2 * tap - 2 for at in range(4) for tap in range(3)])
    grid = torch.stack([(columns + along_x) / 4, (rows + along_y) / 5], -1) * 2 - 1
    samples = (F.grid_sample(x.reshape(6, 2, 6, 5), grid, align_corners=True) * mask[:, None]).reshape(
        SAMPLES
    )
    return F.conv2d(samples, weight, bias, stride=(2, 3), groups=2), samples


def deformable(op, inputs, outputs):
    """The launch, and its inputs in float64."""
    tensors = {
        name: described(shape, "FLOAT") | {"format": "NCHW" if len(shape) == 4 else "ND"}
        for name, shape in (inputs | outputs).items()
    }
    data = {name: normal(*shape, seed=seed) for seed, (name, shape) in enumerate(inputs.items())}
    launch = Launch(op, tensors | GEOMETRY, data, "950", seed=1)
    return launch, [torch.from_numpy(launch.inputs[name][0]).double().requires_grad_() for name in inputs]


@pytest.mark.parametrize("order", ORDERS)
def test_deformable_convolution_follows_grid_sample(order):
    inputs = {"x": IMAGE, "weight": FILTERS, "offset": OFFSETS, "biasOptional": (4,)}
    launch, values = deformable("DeformableConv2d", inputs, {"out": RESULT, "deformOutOptional": SAMPLES})
    out, samples = deformed(ORDERS[order], *values)
    assert not refused(launch, out=out, deformOutOptional=samples)
    assert len(refused(launch, out=out * 1.001, deformOutOptional=samples * 1.001)) == 2
    out, samples = deformed(lambda part, group, tap: ORDERS[order](part, 0, tap), *values)
    assert len(refused(launch, out=out, deformOutOptional=samples)) == 2


@pytest.mark.parametrize("order", ORDERS)
def test_deformable_gradients_follow_autograd(order):
    inputs = {
        "input": IMAGE,
        "weight": FILTERS,
        "offset": OFFSETS,
        "gradOutput": RESULT,
        "offsetOut": SAMPLES,
    }
    outputs = {"gradInput": IMAGE, "gradWeight": FILTERS, "gradOffset": OFFSETS, "gradBias": (4,)}
    launch, (*sources, grad, _) = deformable("DeformableConv2dBackward", inputs, outputs)
    sources.append(torch.zeros(4, dtype=torch.float64, requires_grad=True))
    gradients = dict(zip(outputs, torch.autograd.grad(deformed(ORDERS[order], *sources)[0], sources, grad)))
    assert not refused(launch, **gradients)
    assert refused(launch, **{name: one * 1.001 for name, one in gradients.items()}) == list(outputs)
