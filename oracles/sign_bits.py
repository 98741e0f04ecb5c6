"""Signs, eight to a byte."""

from itertools import product, starmap

import numpy as np
import torch

from aclnn_cts.compare import Array, Exact, OneOf, Operand, Question, Tensor, Undefined


def without_nan(rng: np.random.Generator, x: Operand) -> dict[str, torch.Tensor]:
    return {"self": x.wide.masked_fill(x.wide.isnan(), -1)}


def pack(x: Operand, out: Tensor) -> OneOf | Undefined:
    values = x.wide.numpy()
    if np.isnan(values).any():
        return Undefined("self holds a NaN")

    def packed(negative: Array, one: str, first: str, filler: bool) -> Exact:
        bits = np.pad(negative == (one == "negative"), (0, -x.numel % 8), constant_values=filler)
        octets = np.packbits(bits, bitorder="little" if first == "lowest" else "big")
        return Exact(torch.from_numpy(octets.astype(np.int64)).reshape(out.shape), arithmetic=True)

    # A device may compare with 0 or read the sign bit, which differ on -0.
    signs = (values < 0, np.signbit(values))
    ways = list(product(("not negative", "negative"), ("lowest", "highest")))
    return OneOf(
        (
            OneOf(packed(negative, *way, filler) for negative in signs for filler in (False, True))
            for way in ways
        ),
        Question("packed signs", [f"1 is {one}, from the {first} bit" for one, first in ways]),
    )


def unpack(x: Operand, out: Tensor) -> OneOf:
    def signs(one: int, first: str) -> Exact:
        bits = np.unpackbits(x.array, bitorder="little" if first == "lowest" else "big")
        return Exact(torch.from_numpy(np.where(bits, 1.0, -1.0) * one).reshape(out.shape))

    ways = list(product((1, -1), ("lowest", "highest")))
    return OneOf(
        starmap(signs, ways),
        Question("unpacked signs", [f"a set bit is {one}, from the {first} bit" for one, first in ways]),
    )
