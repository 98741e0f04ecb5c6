"""The spec language. docs/spec-language.md explains it; specs/spec.schema.json is made from it."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from aclnn_cts.errors import suggest
from aclnn_cts.files import lower_keys
from aclnn_cts.spec.fault_class import FaultClass
from aclnn_cts.spec.products import product_key
from aclnn_cts.spec.releases import held_release, vendor_repositories
from aclnn_cts.tensor.dtypes import dtype_name
from aclnn_cts.tensor.formats import format_name

SPEC_FORMAT = 1

# Without const, which does not change the ABI.
C_TYPES = {
    "tensor": "aclTensor*",
    "tensor_list": "aclTensorList*",
    "scalar": "aclScalar*",
    "scalar_list": "aclScalarList*",
    "int_array": "aclIntArray*",
    "float_array": "aclFloatArray*",
    "bool_array": "aclBoolArray*",
    "string": "char*",
    "bool": "bool",
    "int8": "int8_t",
    "int32": "int32_t",
    "int64": "int64_t",
    "uint64": "uint64_t",
    "float": "float",
    "double": "double",
    "dtype": "aclDataType",
}
EVERY_TENSOR = "*"
INTEGER_TYPES = {"int8": "INT8", "int32": "INT32", "int64": "INT64", "uint64": "UINT64"}


def _expression_text(value: Any) -> Any:
    if isinstance(value, list):
        return f"[{', '.join(str(_expression_text(item)) for item in value)}]"
    return str(value) if isinstance(value, int | float) else value


def _param_type(text: str) -> str:
    if text.lower() not in C_TYPES:
        raise ValueError(
            f"unknown type `{text}`; the types are {', '.join(C_TYPES)}.{suggest(text, C_TYPES)}"
        )
    return text.lower()


def _dtype_or_format(text: str) -> str:
    try:
        return format_name(text)
    except ValueError:
        return dtype_name(text)


@lru_cache(maxsize=1024)
def _product_group(text: str) -> str:
    keys = []
    for part in filter(str.strip, re.split("[,，、]", text)):
        try:
            keys.append(product_key(part))  # a marketing name has spaces too
        except ValueError:
            keys += map(product_key, part.split())
    return " ".join(keys or [product_key(text)])


def _as_range(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value, value]


def _as_mapping(value: Any) -> Any:
    return value if isinstance(value, dict) else {"call": value}


def _as_mappings(value: Any) -> Any:
    return list(map(_as_mapping, value if isinstance(value, list) else [value]))


def _as_ways(value: Any) -> Any:
    is_several = isinstance(value, list) and all(isinstance(one, dict) for one in value)
    return value if is_several else [value if isinstance(value, dict) else {EVERY_TENSOR: value}]


def _as_rule(value: Any) -> Any:
    return value if isinstance(value, dict) else {"holds": value}


Expr = Annotated[
    str, BeforeValidator(_expression_text, json_schema_input_type=str | float | bool | list[Any])
]
Text = Annotated[str, BeforeValidator(_expression_text, json_schema_input_type=str | float)]
Identifier = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
AxisName = Annotated[str, StringConstraints(pattern=r"^([A-Za-z][A-Za-z0-9_]*|_)(\.\.\.)?$")]
RuleId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]*$")]
ParamType = Annotated[str, AfterValidator(_param_type), Field(examples=list(C_TYPES))]
DtypeName = Annotated[str, AfterValidator(dtype_name)]
FormatName = Annotated[str, AfterValidator(format_name)]
ProductKey = Annotated[str, BeforeValidator(product_key, json_schema_input_type=str | int)]
ByProducts = dict[
    Annotated[str, AfterValidator(_product_group)], list[Annotated[str, AfterValidator(_dtype_or_format)]]
]
Bound = Annotated[int, Field(ge=0, le=4096)]
Range = Annotated[
    tuple[Bound, Bound], BeforeValidator(_as_range, json_schema_input_type=int | tuple[int, int])
]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, value: Any) -> Any:
        return lower_keys(value)


class Values(_Section):
    """What the elements of an input may be."""

    min: Expr | None = None
    max: Expr | None = None
    nonzero: Expr = "false"
    finite: Expr = "false"
    points: Expr | None = Field(
        default=None, description="Values that matter: poles, branch points, rounding ties."
    )
    often: Expr | None = Field(
        default=None,
        description="Values for a third of ordinary data, without which the result would be constant.",
    )
    summed: Expr | None = Field(default=None, description="How many elements are added into one result.")
    averaged: Expr | None = Field(default=None, description="How many are averaged into one result.")
    multiplied: Expr | None = Field(default=None, description="How many are multiplied into one result.")
    divided: Expr | None = Field(default=None, description="Among how many results one element is divided.")
    weighed: Expr | None = Field(default=None, description="How many share a total by their exponentials.")
    index_below: Expr | None = Field(
        default=None, description="The elements are indices, from `min` or 0 up to this."
    )
    unique_over: Expr | None = Field(
        default=None, description="The axes within which indices mostly do not repeat."
    )
    duplicates: Expr = Field(
        default="true", description="Whether some cases may repeat an index all the same."
    )


class Recipe(_Section):
    """Preparatory calls that make an input: any queries, and then one conversion."""

    when: Expr | None = Field(default=None, description="Other calls take the next recipe, or none.")
    source: DtypeName | None = Field(default=None, description="The source's dtype, if not the argument's.")
    source_format: FormatName = "ND"
    calls: list[str] = Field(min_length=1, description="As in aclnnConvert(source, made).")


class Param(_Section):
    """One C parameter. Exactly one of `in`, `out` and `inout` gives its type."""

    in_: ParamType | None = Field(default=None, alias="in")
    out: ParamType | None = None
    inout: ParamType | None = None
    optional: bool = False
    called: Identifier | None = Field(default=None, description="Its name in the header, if that differs.")
    like: str | None = Field(
        default=None, description="A parameter whose dtypes, formats, rank and striding it shares."
    )
    dtypes: list[DtypeName] = []
    formats: list[FormatName] = ["ND"]
    except_: ByProducts = Field({}, alias="except", description="Dtypes and formats that some products lack.")
    unclear: ByProducts = Field({}, description="Dtypes and formats on which the page contradicts itself.")
    rank: Range | None = None
    strided: bool = False
    length: Range | None = None
    choices: list[int | str] | None = None
    nonfinite: bool = Field(False, description="NaN and infinity are valid values of this number.")
    dtype: Expr | None = None
    format: Expr | None = None
    shape: Expr | None = None
    shape_from_data: bool = Field(False, description="The launch gives this output a smaller shape.")
    storage: Expr | None = Field(default=None, description="The storage shape, where a format has its own.")
    made_by: list[Recipe] = Field([], description="How a caller must make this input. The first match wins.")
    same_as: str | None = Field(default=None, description="The parameter whose tensor is passed again here.")
    output_of: str | None = Field(default=None, description="The operator call that makes this input.")
    dims: list[AxisName] = Field([], description="A name for each axis; `name...` takes any number of them.")
    tables: list[list[int]] = Field([], description="Shapes in which the page fixes this input's elements.")
    bulky: bool = Field(default=False, description="Large in every valid call, as a model's weight is.")
    values: Values = Values()

    @model_validator(mode="after")
    def _is_whole(self) -> "Param":
        if [self.in_, self.out, self.inout].count(None) != 2:
            raise ValueError("give the type under exactly one of `in`, `out` and `inout`")
        if self.is_written and not self.holds_tensors:
            raise ValueError("only a tensor or a tensor list can be an output")
        if self.is_typed and not self.dtypes and not self.dtype:
            raise ValueError("give `dtypes`, `dtype` or `like`")
        if self.shape_from_data and (self.out != "tensor" or self.strided):
            raise ValueError("only a contiguous output tensor can take its shape from the data")
        if (self.storage and not self.holds_tensors) or (self.made_by and self.in_ != "tensor"):
            raise ValueError("only tensors have `storage`, and only an input tensor has `made_by`")
        if self.output_of and (self.in_ != "tensor" or self.made_by):
            raise ValueError("only an input tensor without `made_by` can be the `output_of` an operator")
        if self.same_as and (self.in_ != "tensor" or self.made_by or self.output_of):
            raise ValueError("only a plain input tensor can be the `same_as` another")
        if self.dims and not self.holds_tensors and self.type != "int_array":
            raise ValueError("only a tensor, a tensor list or an int_array has `dims`")
        if sum(name.endswith("...") for name in self.dims) > 1:
            raise ValueError("only one of `dims` can end in `...`")
        if not self.formats:
            raise ValueError("`formats` is empty")
        if any(bounds and bounds[0] > bounds[1] for bounds in (self.rank, self.length)):
            raise ValueError("a range is [least, most]")
        return self

    @cached_property
    def type(self) -> str:
        return str(self.in_ or self.out or self.inout)

    @cached_property
    def is_read(self) -> bool:
        return self.out is None

    @cached_property
    def is_written(self) -> bool:
        return self.in_ is None

    @property
    def is_pointer(self) -> bool:
        return C_TYPES[self.type].endswith("*")

    @cached_property
    def holds_tensors(self) -> bool:
        return self.type in ("tensor", "tensor_list")

    @property
    def is_typed(self) -> bool:
        """It has, or is, a dtype."""
        return self.holds_tensors or self.type in ("scalar", "scalar_list", "dtype")

    def is_table(self, argument: object) -> bool:
        """Or bulky. The spec's `data` gives its elements, which do not count towards the size of a case."""
        return self.bulky or (bool(self.tables) and list(getattr(argument, "shape", ())) in self.tables)

    def dtypes_on(self, product: str) -> list[str]:
        """The dtypes that the page clearly supports on a product."""
        return self._clear_on(product, self.dtypes)

    def formats_on(self, product: str) -> list[str]:
        return self._clear_on(product, self.formats)

    def unclear_on(self, product: str) -> list[str]:
        return _named_for(product, self.unclear)

    def lacking_on(self, product: str) -> list[str]:
        return _named_for(product, self.except_)

    def _clear_on(self, product: str, names: list[str]) -> list[str]:
        dropped = self.lacking_on(product) + self.unclear_on(product)
        return [name for name in dict.fromkeys(names) if name not in dropped]


def _named_for(product: str, table: dict[str, list[str]]) -> list[str]:
    return [name for group, names in table.items() if product in group.split() for name in names]


class RuleSpec(_Section):
    """A condition that a valid call meets."""

    holds: Expr | None = None
    when: Expr | None = Field(default=None, description="Calls for which this is false are exempt.")
    products: list[ProductKey] | None = None
    says: str | None = None
    witness: dict[str, Expr] = Field(
        {}, description="Draws that break the rule, where no generic change does."
    )
    untestable: str | None = Field(default=None, description="Why no call can break the rule.")

    @model_validator(mode="after")
    def _has_condition(self) -> "RuleSpec":
        if not (self.holds or self.untestable or self.witness):
            raise ValueError("a rule needs `holds` or `untestable`")
        return self


class Mode(_Section):
    """A use that the page describes, and the spec does not."""

    when: Expr = Field(description="The calls that are in this mode.")
    says: str
    products: list[ProductKey] | None = None


class Allowance(_Section):
    """Why the page allows what `selftest` would plant as a fault."""

    says: str
    products: list[ProductKey] | None = None


class AtenSpec(_Section):
    """The PyTorch operator that computes the same."""

    call: str = Field(description="As in add.Tensor(self, other, alpha=alpha).")
    when: Expr | None = Field(default=None, description="Other calls have no counterpart, or the next one.")
    gives: list[str | None] | None = Field(
        default=None, description="The output that each result is; by default the outputs in order."
    )
    up_to: Expr | None = Field(
        default=None, description="PyTorch follows the page only on finite elements of at most this size."
    )
    since: str | None = Field(
        default=None, pattern=r"^\d+\.\d+$", description='The first PyTorch that follows the page, as "2.8".'
    )
    in_float64: bool = Field(default=False, description="The float32 kernel is inexact in some builds.")


class Piecewise(_Section):
    """The oracle of calls that are too large to hold, and do not fall apart."""

    call: str = Field(description="As for `oracle`. The function returns one of a window for each output.")
    when: Expr = Field(default="true", description="The calls that it can afford.")


class Example(_Section):
    """The page's example: a call whose inputs have `data`, and each output's elements."""

    args: dict[str, Any]
    result: dict[str, list[Any]]


class ParamChange(_Section):
    """How a parameter differs in an earlier release. Any key of a parameter may stand here too."""

    model_config = ConfigDict(extra="allow")

    has: ByProducts = Field({}, description="Dtypes and formats that the next release does not list.")
    lacks: ByProducts = Field({}, description="Dtypes and formats that only the next release lists.")

    def has_on(self, product: str) -> list[str]:
        return _named_for(product, self.has)

    def lacks_on(self, product: str) -> list[str]:
        return _named_for(product, self.lacks)


class Earlier(_Section):
    """How a release differs from the next. Any key of a spec may stand here too."""

    model_config = ConfigDict(extra="allow")

    page: str | None = Field(default=None, description="Where its page is, or null if it has none.")
    products: Annotated[list[ProductKey], Field(min_length=1)] | None = None
    params: dict[str, ParamChange | None] = Field({}, description="A key may name several parameters.")
    signature: list[str] | None = None
    open: list[str] = Field([], description="Rules for which its error table has no row.")
    errors: dict[int, list[str] | None] = Field({}, description="Further rows; null takes a status away.")
    errata: dict[str, str] = {}


class Spec(_Section):
    """One operator's page as data, with its templates merged in."""

    format: int
    op: Identifier
    page: str = Field(description="The page's path, starting with its repository.")
    header: Annotated[str, StringConstraints(pattern=r"^[\w.-]+$")]
    release: Text
    products: list[ProductKey] = Field(min_length=1)
    deterministic: bool | list[ProductKey] = False
    deterministic_on_request: bool | list[ProductKey] = Field(
        default=False, description="Where the page promises determinism under the runtime's switch."
    )
    deterministic_on_request_unless: Expr | None = Field(
        default=None, description="The calls that the page leaves out of that promise."
    )
    params: dict[Identifier, Param] = Field(min_length=1)
    lead: str | None = Field(
        default=None, description="The tensor whose dtype names a case; the first by default."
    )
    let: dict[Identifier, Expr] = {}
    rules: dict[
        RuleId, Annotated[RuleSpec, BeforeValidator(_as_rule, json_schema_input_type=RuleSpec | str)]
    ] = {}
    errors: dict[int, list[str]] = Field({}, description="The error table: each status and its rules.")
    interchangeable: list[int] = Field([], description="Statuses whose rows cover the same mistakes.")
    compared: list[str] = Field([], description="Open rules whose calls, if accepted, have a known result.")
    untestable: dict[str, str] = Field({}, description="Rules that no call can break, each with the reason.")
    left_out: dict[RuleId, Mode] = Field({}, description="Modes that are not judged. Their calls are open.")
    random: list[str] = Field([], description="The parameters that choose the stream of random numbers.")
    dims: dict[Identifier, Expr] = Field({}, description="Named sizes that are no single axis.")
    independent: Annotated[
        list[dict[str, Expr]],
        BeforeValidator(_as_ways, json_schema_input_type=Expr | dict[str, Expr] | list[dict[str, Expr]]),
    ] = Field([], description="The axes along which a call falls apart into smaller ones.")
    draw: dict[str, Expr] = {}
    sample: str | None = Field(default=None, description="A Python function that draws arguments.")
    data: str | None = Field(default=None, description="A Python function that makes inputs fit each other.")
    aten: Annotated[
        list[AtenSpec],
        BeforeValidator(_as_mappings, json_schema_input_type=str | AtenSpec | list[str | AtenSpec]),
    ] = []
    kernel: str | None = Field(default=None, description="A Python function that computes as a device may.")
    faults: dict[RuleId, FaultClass] = Field({}, description="What `kernel` can get wrong, and its class.")
    oracle: str | None = None
    undefined: str | None = Field(
        default=None, min_length=1, description="In place of `oracle`: why the page defines no result."
    )
    unlaunched: str | None = Field(
        default=None, min_length=1, description="Why no input that is safe to launch can be made."
    )
    computes_in_first_phase: bool = Field(default=False, description="It reads and writes its tensors there.")
    piecewise: Annotated[
        Piecewise | None, BeforeValidator(_as_mapping, json_schema_input_type=str | Piecewise | None)
    ] = None
    example: Example | None = None
    errata: dict[str, str] = {}
    allows: dict[str, Allowance] = Field(
        {}, description="Faults that are none here, by patterns with spaces between."
    )
    earlier: dict[Annotated[str, AfterValidator(held_release)], Earlier] = Field(
        {}, description="How the pages of earlier releases differ. A block holds for those before it too."
    )
    # What those blocks make of `errors`: rules with their status or none, of which the last entry wins.
    restated: SkipJsonSchema[list[tuple[str, int | None]]] = []

    @property
    def repository(self) -> str:
        return self.page.partition("/")[0]

    @property
    def is_vendors(self) -> bool:
        """Its page is CANN's, and so belongs to a release."""
        return self.repository in vendor_repositories()

    @cached_property
    def is_dear(self) -> bool:
        """Even its smallest valid call is large."""
        return any(param.bulky for param in self.params.values())

    @cached_property
    def lead_name(self) -> str:
        tensors = [name for name, param in self.params.items() if param.holds_tensors]
        return self.lead or next(iter(tensors or self.params))

    @property
    def prototype(self) -> list[tuple[str, str]]:
        """The first phase's names and C types, without the workspace size and the executor."""
        return [(param.called or name, C_TYPES[param.type]) for name, param in self.params.items()]

    def left_out_on(self, product: str) -> dict[str, Mode]:
        return {name: mode for name, mode in self.left_out.items() if product in (mode.products or [product])}

    def is_deterministic(self, product: str) -> bool:
        return self.deterministic if isinstance(self.deterministic, bool) else product in self.deterministic

    def is_deterministic_on_request(self, product: str) -> bool:
        promised = self.deterministic_on_request
        return promised if isinstance(promised, bool) else product in promised


def all_keys() -> set[str]:
    sections: tuple[type[_Section], ...] = (
        Spec,
        Param,
        Recipe,
        Values,
        RuleSpec,
        Mode,
        AtenSpec,
        Piecewise,
        Example,
        Earlier,
        ParamChange,
    )
    keys = {field.alias or name for section in sections for name, field in section.model_fields.items()}
    return keys - {"restated"}
