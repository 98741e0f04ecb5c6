"""Matrices whose singular values lie within a factor of 3, so that their factors can be judged closely."""

import numpy as np
import torch

from aclnn_cts.compare import Operand, Shape, is_complex

_SCALES = (1, 1, 1, 1 / 8, 16)  # powers of the last two leave the range of float32 in a determinant


def _orthonormal(rng: np.random.Generator, shape: Shape, a: Operand) -> torch.Tensor:
    entries = rng.standard_normal(shape) + (1j * rng.standard_normal(shape) if is_complex(a) else 0)
    basis: torch.Tensor = torch.linalg.qr(torch.from_numpy(entries)).Q
    return basis * torch.from_numpy(rng.choice((-1.0, 1.0), (*shape[:-2], 1, shape[-1])))


def _spectrum(rng: np.random.Generator, batch: Shape, count: int) -> torch.Tensor:
    return torch.from_numpy(rng.uniform(1, 3, (*batch, 1, count)) * rng.choice(_SCALES, (*batch, 1, 1)))


def _some(rng: np.random.Generator, a: Operand, share: float) -> torch.Tensor:
    return torch.from_numpy(np.asarray(rng.random(a.shape[:-2]) < share))


def _dense(rng: np.random.Generator, a: Operand) -> torch.Tensor:
    """A third start with 0, which stops an elimination that does not pivot."""
    batch, (m, n) = a.shape[:-2], a.shape[-2:]
    left, right = (_orthonormal(rng, (*batch, size, min(m, n)), a) for size in (m, n))
    matrices = (left * _spectrum(rng, batch, min(m, n))) @ right.mH
    if min(m, n) > 2:  # a rotation of two rows keeps the singular values
        pair = matrices[..., :2, :]
        turned = torch.linalg.qr(pair[..., :1], "complete").Q.mH.flip(-2) @ pair
        turned[..., 0, 0] = 0
        pair.copy_(torch.where(_some(rng, a, 1 / 3)[..., None, None], turned, pair))
    return matrices


def general(
    rng: np.random.Generator, a: Operand, name: str, mostly_positive: bool = False
) -> dict[str, torch.Tensor]:
    """A few have a column of zeros. `mostly_positive` is said of real determinants."""
    if not a.numel:
        return {}
    matrices = _dense(rng, a)
    if mostly_positive and not is_complex(a):
        wanted = torch.where(_some(rng, a, 0.06), -1, 1)
        matrices[..., 0, :] *= (torch.linalg.slogdet(matrices).sign * wanted)[..., None]
    matrices[..., int(rng.integers(a.shape[-1]))] *= ~_some(rng, a, 0.03)[..., None]
    return {name: matrices}


def invertible(rng: np.random.Generator, a: Operand) -> dict[str, torch.Tensor]:
    return {"self": _dense(rng, a)} if a.numel else {}


def positive_definite(rng: np.random.Generator, a: Operand) -> dict[str, torch.Tensor]:
    if not a.numel:
        return {}
    basis = _orthonormal(rng, a.shape, a)
    half = (basis * _spectrum(rng, a.shape[:-2], a.shape[-1])) @ basis.mH / 2
    return {"self": half + half.mH}
