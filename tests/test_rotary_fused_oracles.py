"""The gradients of partial and of joined rotation, against autograd."""

import pytest
import torch
import torch.nn.functional as F
from answers import Launch, described


def normal(*shape, seed=0):
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def turned(x, cos, sin, pairs):
    first, second = (x[..., ::2], x[..., 1::2]) if pairs else x.chunk(2, -1)
    return x * cos + torch.stack((-second, first), -1 if pairs else -2).flatten(-2) * sin


def launched(op, tensors, **others):
    args = {name: described(one.shape, "FLOAT") for name, one in tensors.items()}
    data = {name: one.detach().contiguous().numpy() for name, one in tensors.items()}
    return Launch(op, args | others, data, product="950")


def test_the_gradient_of_a_rotated_slice_is_autograds():
    x, dy = normal(2, 3, 2, 12).requires_grad_(), normal(2, 3, 2, 12, seed=1)
    cos, sin = normal(2, 1, 2, 6, seed=2), normal(2, 1, 2, 6, seed=3)
    torch.cat((x[..., :3], turned(x[..., 3:9], cos, sin, True), x[..., 9:]), -1).backward(dy)
    tensors = {"dyRef": dy, "cos": cos, "sin": sin}
    launch = launched("aclnnInplacePartialRotaryMulGrad", tensors, rotaryMode=1, partialSlice=[3, 9])
    assert not launch.wrong({"dyRef": x.grad})
    assert launch.wrong({"dyRef": dy}) == ["dyRef"]


@pytest.mark.parametrize(("rope", "order"), [(1, 0), (2, 1)])
def test_the_gradients_of_two_streams_are_autograds(rope, order):
    tensors = {"ropeCos": normal(5, 8, seed=20), "ropeSin": normal(5, 8, seed=21)}
    leaves, steps = {}, {}
    for seed, name in enumerate(("Query", "Key", "Value", "EncoderQuery", "EncoderKey", "EncoderValue")):
        x = steps[name] = leaves[name] = normal(
            2, 2 if "Encoder" in name else 3, 2, 8, seed=seed
        ).requires_grad_()
        if "Value" not in name:
            own = name.replace("Encoder", "Added")
            weight = leaves[f"Norm{own}Weight"] = normal(8, seed=seed + 6).requires_grad_()
            bias = leaves[f"Norm{own}Bias"] = torch.zeros(8, requires_grad=True)
            steps[name] = F.layer_norm(x, (8,), weight, bias)
            _, mean, rstd = torch.native_layer_norm(x, (8,), None, None, 1e-5)
            tensors |= {name[0].lower() + name[1:]: x, f"norm{own}Weight": weight}
            tensors |= {f"norm{own}Mean": mean, f"norm{own}Rstd": rstd}
    for seed, name in enumerate(("Query", "Key", "Value")):
        y = torch.cat([steps[name], steps[f"Encoder{name}"]][:: -1 if order else 1], 1).transpose(1, 2)
        dy = tensors[f"grad{name}Output"] = normal(*y.shape, seed=seed + 12)
        (y if name == "Value" else turned(y, tensors["ropeCos"], tensors["ropeSin"], rope == 1)).backward(dy)
    results = {f"grad{name}": one.grad for name, one in leaves.items()}
    others = {name: described(one.shape, "FLOAT") for name, one in results.items()}
    others |= {"normType": 2, "normAddedType": 2, "ropeType": rope, "concatOrder": order}
    launch = launched("aclnnNormRopeConcatBackward", tensors, **others)
    assert not launch.wrong(results)
    assert launch.wrong(results | {"gradKey": results["gradKey"] * 1.001}) == ["gradKey"]
