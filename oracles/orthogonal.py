"""QR and singular value decompositions, judged by what defines them, so any sign, order or basis passes."""

import math
from collections.abc import Callable

import torch

from aclnn_cts.compare import Close, Expected, Jointly, Operand, Satisfies, Undefined, float_limits

from .elimination import backward_error, working_range


def _lengths(matrices: torch.Tensor) -> torch.Tensor:
    """Of the columns, as a row."""
    return matrices.abs().square().sum(-2, keepdim=True).sqrt()


class _Problem:
    """A matrix that is not finite, or whose squares may overflow, is `free`, and zeros stand in for it."""

    def __init__(self, a: Operand) -> None:
        least, most = working_range(a.dtype)
        largest, normal, self.epsilon = float_limits(a.dtype)  # epsilon covers two stored factors
        self.free = ~(_lengths(_lengths(a.wide).mT) < min(most, largest / 2))
        self.matrices = a.wide.masked_fill(self.free, 0)
        longest = max(a.shape[-2:])
        # A reflection or a rotation rounds about four times as often as a step of elimination.
        self.share = 4 * backward_error(longest, a.dtype)
        self.flushed = math.sqrt(longest) * max(least, normal)

    def defined_by(
        self, usual: torch.Tensor, bound: torch.Tensor | float, test: Callable[[torch.Tensor], torch.Tensor]
    ) -> Satisfies:
        return Satisfies(Close(usual, bound, free=self.free), lambda got: test(got) | self.free, always=True)

    def is_orthonormal(self, basis: torch.Tensor) -> torch.Tensor:
        """By column."""
        error = (basis.mH @ basis - torch.eye(basis.shape[-1])).abs()
        return (error < self.share + self.epsilon + 2 * self.flushed).all(-2, keepdim=True)

    def is_product(self, left: torch.Tensor, right: torch.Tensor, norms: torch.Tensor) -> torch.Tensor:
        """By column. The comparison is strict, so that an infinite factor fails."""
        allowed = (
            (self.share + self.flushed) * norms + self.flushed + self.epsilon * (left.abs() @ right.abs())
        )
        return ((left @ right - self.matrices).abs() < allowed).all(-2, keepdim=True)


def qr(a: Operand, mode: int) -> tuple[Expected | Undefined, Expected]:
    """The mode is 0 for reduced factors, 1 for complete ones and 2 for R alone, of which R^H R is A^H A."""
    problem = _Problem(a)
    q, r = torch.linalg.qr(problem.matrices, "complete" if mode == 1 else "reduced")
    norms = _lengths(problem.matrices)

    def triangle(fits: Callable[[torch.Tensor], torch.Tensor]) -> Satisfies:
        bound = (problem.share * norms).expand_as(r).triu()
        return problem.defined_by(r, bound, lambda got: (got.tril(-1) == 0) & fits(got))

    def has_the_gram_matrix(got: torch.Tensor) -> torch.Tensor:
        reach = norms * (1 + problem.share + problem.epsilon) + problem.flushed
        error = (got.mH @ got - problem.matrices.mH @ problem.matrices).abs()
        return (error <= reach.mT * reach - norms.mT * norms).all(-2, keepdim=True)

    def beside(basis: torch.Tensor) -> Satisfies:
        return triangle(lambda got: problem.is_product(basis, got, norms))

    if mode == 2:
        return Undefined("only R is computed"), triangle(has_the_gram_matrix)
    return (
        problem.defined_by(q, problem.share, problem.is_orthonormal),
        Jointly(beside(q), lambda outputs: beside(outputs["Q"])),
    )


def svd(a: Operand, full: bool, with_vectors: bool) -> tuple[Expected | Undefined, ...]:
    """A singular value moves by no more than the matrix does. A complex V may be conjugated or not."""
    problem = _Problem(a)
    u, values, vh = torch.linalg.svd(problem.matrices, full_matrices=full)
    norm, count = values[..., :1], values.shape[-1]

    def in_the_order_of(sigma: torch.Tensor) -> Close:
        ranks = sigma.real.argsort(dim=-1, descending=True, stable=True).argsort(-1)
        return Close(
            values.gather(-1, ranks), problem.share * norm + problem.flushed, free=problem.free[..., 0]
        )

    def beside(left: torch.Tensor, sigma: torch.Tensor) -> Satisfies:
        scaled = left[..., :count] * sigma[..., None, :]

        def test(v: torch.Tensor) -> torch.Tensor:
            fits = [
                problem.is_product(scaled, right[..., :count, :], norm[..., None]).all(-1, keepdim=True)
                for right in (v.mH, v.mT)
            ]
            return problem.is_orthonormal(v) & max(fits, key=lambda one: int(one.sum()))

        return problem.defined_by(vh.mH, problem.share, test)

    sigma = Jointly(in_the_order_of(values), lambda outputs: in_the_order_of(outputs["sigma"]))
    if not with_vectors:
        return sigma, *[Undefined("only sigma is computed")] * 2
    return (
        sigma,
        problem.defined_by(u, problem.share, problem.is_orthonormal),
        Jointly(beside(u, values), lambda outputs: beside(outputs["u"], outputs["sigma"])),
    )
