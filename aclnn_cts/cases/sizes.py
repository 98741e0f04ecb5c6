"""The sizes of models and of the chip, and plans for large calls that aim at them."""

from collections.abc import Iterator
from dataclasses import replace
from operator import ge

from aclnn_cts.cases.builder import CallBuilder
from aclnn_cts.cases.chooser import Integers
from aclnn_cts.cases.growing import Growth
from aclnn_cts.cases.plan import Plan
from aclnn_cts.spec.slicing import MOST_AT_ONCE, SLICED_FROM
from aclnn_cts.tensor.dtypes import DTYPES

MODEL_SIZES = (512, 768, 1024, 4096, 8192, 11008, 151936)
_SMALLER_MODEL_SIZES = (2, 3, 4, 7, 8, 14, 16, 28, 32, 56, 64, 112, 128, 224, 256)
CORES = 64  # the most that any product has
BUFFER = 256 << 10  # bytes on the chip
LARGEST, SLICED, MIDDLING, MODEST = 1 << 26, 3 * SLICED_FROM // 2, 1 << 20, 1 << 17
MAIN = ("FLOAT16", "BF16", "FLOAT")
_HEADS = (*MAIN, "FLOAT8_E4M3FN")  # of the 8-bit floats, models use this one, and it has the most modes
_DATA = "landmarks"


def _family(dtype: str) -> object:
    """The dtypes of one family mostly share a kernel."""
    kind, size = DTYPES[dtype].kind, DTYPES[dtype].size
    if dtype in MAIN:
        return dtype
    return "wide" if kind == "complex" or dtype == "DOUBLE" else (kind in ("float", "coded"), max(size, 1))


def family_heads(builder: CallBuilder) -> list[str]:
    """One dtype of each family, the main ones first."""
    dtypes = sorted(builder.dtypes[builder.lead], key=lambda dtype: (*_HEADS, dtype).index(dtype))
    return [
        next(one for one in dtypes if _family(one) == family)
        for family in dict.fromkeys(map(_family, dtypes))
    ]


class Planner:
    def __init__(self, builder: CallBuilder, dtype: str, integer: Integers) -> None:
        self.names, self.dtype, self.integer = builder.dimensions.names, dtype, integer
        self._is_whole = not (builder.contract.independent or builder.contract.piecewise)

    def growth(self, dims: dict[str, int], elements: int, *filled: str, data: str = _DATA) -> Growth:
        plan = Plan(self.dtype, dims=dims, data=data, descriptors="flat" if self.integer(0, 1) else "plain")
        return Growth(plan, elements, dict.fromkeys(filled, 1))

    def joint(self, elements: int, evenly: bool = False, aligned: bool = False, but: str = "") -> Growth:
        """Every dimension at once."""
        shares = {name: 1 if evenly else self.integer(3, 12) / 10 for name in self.names if name != but}
        sizes = _SMALLER_MODEL_SIZES + MODEL_SIZES if aligned and len(shares) > 1 else ()
        return replace(
            self.growth({}, elements - self.integer(0, elements // 16)), shares=shares, sizes=sizes
        )

    def layer(self, wide: tuple[str, str], tensor_format: str, rank: int) -> Growth:
        """As in a layer of a network: two dimensions of hundreds, and tens in the others but the first."""
        growth = self.joint(MIDDLING // 2, aligned=True, but=self.names[0])
        growth.plan = replace(growth.plan, format=tensor_format, rank=rank)
        return replace(growth, shares={name: 1 if name in wide else 0.6 for name in growth.shares})

    def past_the_buffer(self) -> int:
        least = BUFFER // max(DTYPES[self.dtype].size, 1) + 1
        model = MODEL_SIZES[-1] + self.integer(-1, 1)
        return model if model > least and self.integer(0, 1) else least + self.integer(0, 30000)

    def crossed(self, many: str, long: str) -> Iterator[Growth]:
        """More rows than cores that are each longer than the buffer; and more than 256 rows for each core."""
        few = self.growth({many: CORES + self.integer(1, 40), long: self.past_the_buffer()}, LARGEST)
        rows = 256 * CORES + self.integer(1, 3000)
        more = self.growth({many: rows}, LARGEST if len(self.names) <= 3 else SLICED, long)
        at_once = MOST_AT_ONCE if len(self.names) <= 5 else SLICED_FROM  # or the pairs are too many
        yield from (
            replace(few, at_once=at_once),
            replace(more, at_once=at_once if self._is_whole else more.at_once),
        )

    def alone(self, name: str, counted: bool = False) -> Growth:
        """Past 10^7. In FLOAT, or if the elements count the places, past what float32 counts exactly."""
        length = (1 << 24 if counted or self.dtype == "FLOAT" else 10**7) + self.integer(1, 200000)
        return replace(self.growth({name: length}, LARGEST), at_once=MOST_AT_ONCE, twice=True)

    def exactly(self, dims: dict[str, int]) -> Growth:
        """These sizes or no call, with all the room that an oracle has."""
        return replace(self.growth(dims, LARGEST), at_once=MOST_AT_ONCE, shrinks=False)

    def if_unreached(self, dims: dict[str, int], by_any: bool = False) -> Growth:
        """Unless an earlier call has these dimensions as large, or with `by_any`, any dimensions."""

        def is_reached(sizes: dict[str, int]) -> bool:
            own = sorted(sizes.values(), reverse=True) if by_any else [sizes.get(name, 0) for name in dims]
            return len(own) >= len(dims) and all(map(ge, own, dims.values()))

        return replace(self.exactly(dims), unless=is_reached)

    def among(self, name: str, size: int, elements: int) -> Growth:
        """With all the other dimensions at once."""
        return self.growth({name: size}, elements, *(other for other in self.names if other != name))

    def beside(self, name: str, size: int, data: str = _DATA) -> Growth:
        """With one other dimension, which is short."""
        others = [other for other in self.names if other != name]
        other = [others[self.integer(0, len(others) - 1)]] if others else []
        return self.growth({name: size}, max(MODEST, 3 * size), *other, data=data)


def narrowest(dtypes: list[str]) -> str:
    """Of whole bytes, unless all are packed."""
    return min(dtypes, key=lambda one: (not DTYPES[one].size, DTYPES[one].size, one == "BOOL"))
