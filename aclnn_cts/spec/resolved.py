"""A spec as it stands once its template, its defaults and its product are worked in."""

from typing import Any

from aclnn_cts.spec.contract import Contract
from aclnn_cts.spec.dimensions import Dimensions
from aclnn_cts.spec.earlier import by_products
from aclnn_cts.spec.model import Param, Spec
from aclnn_cts.spec.rules import Rule

_SECOND_PHASE = "void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream"


def c_prototype(spec: Spec) -> list[str]:
    """Of both phases. A pointer that is only read is const, whatever the header says."""
    params = [
        f"{'const ' if param.is_pointer and not param.is_written else ''}{c_type} {name}"
        for (name, c_type), param in zip(spec.prototype, spec.params.values())
    ]
    params += ["uint64_t* workspaceSize", "aclOpExecutor** executor"]
    return [
        f"aclnnStatus {spec.op}GetWorkspaceSize({', '.join(params)});",
        f"aclnnStatus {spec.op}({_SECOND_PHASE});",
    ]


def _param(param: Param, product: str | None, listed: list[str]) -> dict[str, Any]:
    fields = param.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude={"like"})
    if param.holds_tensors:
        fields["formats"] = param.formats
    if product:
        fields.pop("except", None)
        own = {
            "dtypes": param.dtypes_on(product),
            "formats": param.formats_on(product),
            "unclear": param.unclear_on(product),
        }
        fields |= {key: names for key, names in own.items() if key in fields}
    elif param.except_:  # an earlier release may have a name on none of its products
        lacking = {key: param.lacking_on(key) for key in listed}
        nowhere = set.intersection(*map(set, lacking.values())) if listed else set()
        fields |= {
            key: [n for n in fields[key] if n not in nowhere]
            for key in ("dtypes", "formats")
            if key in fields
        }
        fields["except"] = by_products(
            {key: [n for n in names if n not in nowhere] for key, names in lacking.items()}
        )
    return {key: value for key, value in fields.items() if value != {}}


def _rule(rule: Rule, spec: Spec) -> dict[str, Any]:
    fields: dict[str, Any] = {"id": rule.id, "status": rule.status, "says": rule.says}
    if written := spec.rules.get(rule.id):
        fields |= written.model_dump(include={"holds", "when"}, exclude_none=True)
    return fields | {key: getattr(rule, key) for key in ("compared", "untestable") if getattr(rule, key)}


def _rules(contracts: list[Contract]) -> list[dict[str, Any]]:
    """A rule that differs between the products comes once for each form, with those that have it."""
    forms: dict[str, dict[str, tuple[dict[str, Any], list[str]]]] = {}
    for contract in contracts:
        for rule in contract.rules:
            fields = _rule(rule, contract.spec)
            forms.setdefault(rule.id, {}).setdefault(str(fields), (fields, []))[1].append(contract.product)
    return [
        fields | ({"products": products} if len(products) < len(contracts) else {})
        for of_rule in forms.values()
        for fields, products in of_rule.values()
    ]


def resolved(contract: Contract, all_products: bool) -> dict[str, Any]:
    """Plain data. Without `all_products`, only what holds on the contract's own."""
    spec, product = contract.spec, None if all_products else contract.product
    head = spec.model_dump(
        mode="json", include={"op", "page", "header", "release", "products", "deterministic"}
    )
    if spec.is_vendors:
        head["since"] = contract.source.since(lambda earlier: bool(earlier.products))
    if product:
        head |= {"product": product, "supported": contract.supported, "deterministic": contract.deterministic}
        if spec.deterministic_on_request:
            head["deterministic_on_request"] = contract.deterministic_on_request
    rules = _rules([contract] if product else [contract.on(key) for key in spec.products])
    errors: dict[int, list[str]] = {}
    for rule in rules:
        if rule["status"] and rule["id"] not in errors.setdefault(rule["status"], []):
            errors[rule["status"]].append(rule["id"])
    modes = spec.left_out_on(product) if product else spec.left_out
    left_out = {name: mode.model_dump(exclude_none=True) for name, mode in modes.items()}
    shown = {
        *head,
        "format",
        "params",
        "lead",
        "rules",
        "errors",
        "compared",
        "untestable",
        "left_out",
        "earlier",
        "restated",
    }
    return head | {
        "files": [str(file.path) for file in contract.source.files],
        "prototype": c_prototype(spec),
        "params": {name: _param(param, product, spec.products) for name, param in spec.params.items()},
        "lead": spec.lead_name,
        "rules": rules,
        "errors": errors,
        **({"left_out": left_out} if left_out else {}),
        "dimensions": Dimensions(contract).names,
        **spec.model_dump(mode="json", exclude_defaults=True, exclude=shown),
    }
