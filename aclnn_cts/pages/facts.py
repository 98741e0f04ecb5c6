"""What a page says about one API. None, or a missing product, means that it could not be read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aclnn_cts.acl.headers import Prototype
from aclnn_cts.spec.model import C_TYPES

MAX_WORDING = 2000

_TYPES = {c_type: name for name, c_type in C_TYPES.items()}


@dataclass
class Support:
    """The dtypes, or the formats, of a parameter on one product."""

    names: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)  # names that may or may not belong, and the wording

    def doubt(self, names: list[str], wording: str) -> None:
        self.doubts.update(dict.fromkeys(names, wording))


@dataclass
class ParamFacts:
    name: str
    c_type: str
    cells: dict[str, str] = field(default_factory=dict)  # the page's wording, by column
    role: str | None = None  # in, out or inout
    optional: bool | None = False
    dtypes: dict[str, Support] = field(default_factory=dict)
    formats: dict[str, Support] = field(default_factory=dict)
    rank: tuple[int | None, int] | None = None  # many pages give only the upper limit
    strided: bool | None = None
    same_as: dict[str, str] = field(default_factory=dict)  # columns that refer to another parameter
    is_in_prose: bool = False  # described in sentences, as on older pages, and not in a table

    @property
    def type(self) -> str | None:
        return _TYPES.get(self.c_type)

    @property
    def holds_tensors(self) -> bool:
        return self.type in ("tensor", "tensor_list")

    @property
    def is_typed(self) -> bool:
        return self.holds_tensors or self.type in ("scalar", "scalar_list", "dtype")

    @property
    def wording(self) -> str:
        """Bounded, since it is searched for every error row."""
        return "\n".join(text[:MAX_WORDING] for text in self.cells.values())

    def support(self, column: str) -> dict[str, Support]:
        return self.dtypes if column == "dtypes" else self.formats


class Tie(NamedTuple):
    """In every valid call, a parameter has the dtype, format, shape or rank of another."""

    name: str
    aspect: str
    source: str


@dataclass
class ApiFacts:
    op: str
    header: str | None
    products: list[str] | None
    params: list[ParamFacts] | None
    deterministic: dict[str, bool]
    errors: list[tuple[int, str]]
    on_request: list[str]  # the products on which the runtime's switch makes it deterministic
    ties: list[Tie] = field(default_factory=list)
    example: dict[str, Any] | None = None  # its arguments, with marks for what could not be read

    @property
    def prototype(self) -> Prototype | None:
        return None if self.params is None else [(param.name, param.c_type) for param in self.params]
