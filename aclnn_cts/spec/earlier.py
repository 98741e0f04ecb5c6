"""A spec as the page of an earlier release has it: its `earlier` blocks, applied from the newest down."""

from typing import Any

from pydantic import ValidationError

from aclnn_cts.files import KeyPath
from aclnn_cts.spec.inherit import Document, merged, normalise, ordered
from aclnn_cts.spec.model import Earlier, Param, ParamChange, Spec
from aclnn_cts.spec.products import products
from aclnn_cts.spec.releases import age, release_of
from aclnn_cts.tensor.formats import FORMATS


class BlockError(ValueError):
    def __init__(self, release: str, cause: ValueError, keys: KeyPath = ()) -> None:
        super().__init__(str(cause))
        self.keys: KeyPath = ("earlier", release, *keys)
        self.cause = cause


def spec_in(stated: Spec, release: str, with_later_support: bool = False) -> Spec:
    """`with_later_support` keeps the products, dtypes and formats that only later releases list."""
    spec, has_page = stated, True
    for key in sorted(stated.earlier, key=age, reverse=True):
        if age(key) < age(release):
            break
        block = stated.earlier[key]
        if "page" in block.model_fields_set:
            has_page = block.page is not None
        try:
            spec = _changed(spec, block, with_later_support, errata=block.errata if key == release else {})
        except ValueError as error:
            raise BlockError(key, error, () if isinstance(error, ValidationError) else ("params",)) from None
    own = release_of(stated.release)
    update: Document = {"release": release} if own and stated.is_vendors and age(release) < age(own) else {}
    return spec.model_copy(update=update | ({} if has_page or with_later_support else {"products": []}))


def _changed(spec: Spec, block: Earlier, with_later_support: bool, errata: dict[str, str]) -> Spec:
    document = spec.model_dump(by_alias=True, exclude_unset=True, exclude={"earlier"})
    facts = block.model_dump(
        exclude_unset=True, exclude={"params", "signature", "errors", "open", "errata", "page"}
    )
    if with_later_support and block.products:
        facts["products"] = list(dict.fromkeys(spec.products + block.products))
    document = merged(document, normalise(facts) | ({"page": block.page} if block.page else {}))
    document["errata"] = spec.errata | errata
    document["params"] = ordered(_params(document["params"], block, with_later_support), {}, block.signature)
    if list(document["params"]) != list(spec.params) and "example" not in facts:
        document.pop("example", None)
    gone = tuple(f"{name}-" for name in spec.params if name not in document["params"])
    gone += tuple(spec.rules.keys() - document.get("rules", {}).keys())
    return Spec.model_validate(document | _error_table(spec, block, gone) | {"earlier": spec.earlier})


def _error_table(spec: Spec, block: Earlier, gone: tuple[str, ...]) -> Document:
    """`gone` has the rules that the block deletes, and the prefixes of those of deleted parameters."""

    def remains(rule: str) -> bool:
        return not any(rule.startswith(one) if one.endswith("-") else rule == one for one in gone)

    dropped = {status for status, rules in block.errors.items() if rules is None}
    errors: dict[int, list[str]] = {status: [] for status in block.errors} | spec.errors
    restated = [(rule, None if status in dropped else status) for rule, status in spec.restated]
    restated += [(rule, None) for rule in block.open]
    restated += [(rule, status) for status, rules in block.errors.items() for rule in rules or []]
    return {
        "errors": {key: list(filter(remains, rules)) for key, rules in errors.items() if key not in dropped},
        "restated": [pair for pair in restated if remains(pair[0])],
        "compared": list(filter(remains, (block.model_extra or {}).get("compared", spec.compared) or [])),
    }


def _params(params: Document, block: Earlier, with_later_support: bool) -> Document:
    params = dict(params)
    for names, change in block.params.items():
        for name in names.split():
            fields = normalise(change.model_extra or {}) if change else {}
            if name not in params and not fields.keys() & {"in", "out", "inout"}:
                raise ValueError(f"`{name}` is none of the parameters {', '.join(params)}")
            if change is None:
                del params[name]
                continue
            entry = merged(params.get(name, {}), fields)
            if change.has or change.lacks:
                entry |= _support(Param.model_validate(entry), change, with_later_support)
            params[name] = entry
    return params


def _support(param: Param, change: ParamChange, with_later_support: bool) -> dict[str, Any]:
    """A name that no product has any more stays in the list, so that calls with it are still tried."""
    added = [name for names in change.has.values() for name in names]
    names = list(dict.fromkeys(param.dtypes + param.formats + added))
    lacking, unclear = {}, {}
    for product in products():
        has, lacks = change.has_on(product), [] if with_later_support else change.lacks_on(product)
        unclear[product] = [name for name in param.unclear_on(product) if name not in has + lacks]
        kept = {*param.dtypes_on(product), *param.formats_on(product), *unclear[product], *has} - set(lacks)
        lacking[product] = [name for name in names if name not in kept]
    return {
        "dtypes": [name for name in names if name not in FORMATS],
        "formats": [name for name in names if name in FORMATS],
        "except": by_products(lacking),
        "unclear": by_products(unclear),
    }


def by_products(names: dict[str, list[str]]) -> dict[str, list[str]]:
    """Products with the same names share a key."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for product, listed in names.items():
        groups.setdefault(tuple(listed), []).append(product)
    return {" ".join(keys): list(listed) for listed, keys in groups.items() if listed}
