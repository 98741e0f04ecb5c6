"""Templates: how a spec file builds on another. Works on plain data, before validation."""

import re
from typing import Any

from aclnn_cts.errors import suggest
from aclnn_cts.files import lower_keys

Document = dict[str, Any]

DIRECTIVES = ("extends", "in_place_of", "rename", "in_place", "signature")
_WAYS_TO_COMPUTE = ("aten", "kernel", "independent", "piecewise")
_NOT_INHERITED = ("op", "example", "errata", "with", "earlier", *_WAYS_TO_COMPUTE)
_REPLACED_WHOLE = ("example", "except", "unclear", "aten", "independent", "piecewise", "with", "earlier")
_USUAL_TWIN = {"selfRef": ["self", "out"]}
_SHARED_BY_LIKE = ("dtypes", "except", "unclear", "formats", "rank", "strided")


class InheritanceError(ValueError):
    def __init__(self, keys: tuple[str, ...], message: str) -> None:
        super().__init__(message)
        self.keys = keys


def mapping_at(document: Document, *keys: str) -> Document:
    value: Any = document
    for depth, key in enumerate(keys, start=1):
        value = value.get(key) or {}
        if not isinstance(value, dict):
            raise InheritanceError(keys[:depth], f"`{key}` must be a mapping")
    return dict(value)


def _lowered(value: Any, *keys: str) -> Any:
    try:
        return lower_keys(value)
    except ValueError as error:
        raise InheritanceError(keys, str(error)) from None


def normalise(data: Document) -> Document:
    """Lower the case of the language's own keys, so that a child's meet its parent's."""
    document: Document = _lowered(data)
    for section in ("params", "rules"):
        if section in document:
            entries = mapping_at(document, section).items()
            document[section] = {name: _lowered(entry, section, name) for name, entry in entries}
    return document


def extend(parent: Document, child: Document) -> Document:
    base = {key: value for key, value in parent.items() if key not in _NOT_INHERITED}
    for name in mapping_at(parent, "with"):
        if name in mapping_at(child, "params"):
            base = merged(base, normalise(mapping_at(parent, "with", name)))
    if "op" in parent and None in (*mapping_at(child, "params").values(), *mapping_at(child, "let").values()):
        base.pop("dims", None)  # they may be measured by what is deleted
    if "in_place_of" in child:
        child = _twin(parent, child)
        if "oracle" not in child:  # it computes the same
            base |= {key: parent[key] for key in _WAYS_TO_COMPUTE if key in parent}
    for old, new in mapping_at(child, "rename").items():
        base = _renamed(base, old, str(new), "rename")
    for name, replaced in mapping_at(child, "in_place").items():
        base = _in_place(base, name, replaced)
    if "earlier" in parent and str(parent.get("op")).lower() == str(child.get("op")).lower():
        base["earlier"] = _without_restated(mapping_at(parent, "earlier"), child)
    whole = merged(base, {key: value for key, value in child.items() if key not in DIRECTIVES})
    params, inherited = mapping_at(whole, "params"), mapping_at(base, "params")
    if not _has_signature(base):
        params, inherited = (
            {name: params[name] for name in mapping_at(child, "params") if name in params} | params,
            {},
        )
    whole["params"] = ordered(params, inherited, child.get("signature"))
    return whole


def _without_restated(earlier: Document, child: Document) -> Document:
    """What a spec says itself of the operator that it replaces holds for every release."""
    restated = {*child, *["open"] * ("errors" in child)} - {"params", "rules"}
    return {
        release: {key: value for key, value in mapping_at(earlier, release).items() if key not in restated}
        for release in earlier
    }


def _has_signature(document: Document) -> bool:
    """A family's template has none: it only says how parameters of some names are drawn."""
    params = mapping_at(document, "params").values()
    return any(isinstance(param, dict) and param.keys() & {"in", "out", "inout"} for param in params)


def _twin(plain: Document, twin: Document) -> Document:
    if "extends" in twin or twin.get("page", plain.get("page")) != plain.get("page"):
        raise InheritanceError(("in_place_of",), "a twin is on its operator's page, and extends nothing else")
    return {"in_place": _USUAL_TWIN} | twin


def merged(base: Document, changes: Document) -> Document:
    """Mappings merge, anything else replaces, and null deletes."""
    result = dict(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict) and key not in _REPLACED_WHOLE:
            inherited = result.get(key)
            result[key] = merged(inherited if isinstance(inherited, dict) else {}, value)
        else:
            result[key] = value
    return result


def ordered(params: Document, inherited: Document, signature: Any) -> Document:
    """By `signature`; otherwise a child's new inputs go before the outputs."""
    if signature is None:
        outputs = [name for name, param in params.items() if isinstance(param, dict) and "out" in param]
        first_output = min(
            (list(params).index(name) for name in outputs if name in inherited), default=len(params)
        )
        added = [
            name for name in list(params)[first_output:] if name not in inherited and name not in outputs
        ]
        signature = [*list(params)[:first_output], *added]
        signature += [name for name in params if name not in signature]
    if not isinstance(signature, list) or sorted(map(str, signature)) != sorted(params):
        raise InheritanceError(("signature",), f"`signature` must list exactly {', '.join(params)}")
    return {name: params[name] for name in signature}


def _renamed(document: Document, old: str, new: str, directive: str) -> Document:
    """The parameter and the rules named after it take the new name. Expressions may use either."""
    params = mapping_at(document, "params")
    if old not in params and _has_signature(document):
        raise InheritanceError((directive,), f"the parent has no parameter `{old}`.{suggest(old, params)}")
    if old == new:
        return document
    prefix = re.compile(rf"^{re.escape(old)}(?=$|[.-])")

    def rename(value: Any) -> Any:
        if isinstance(value, list):
            return [rename(item) for item in value]
        if isinstance(value, dict):
            return {rename(key): item for key, item in value.items()}
        return prefix.sub(lambda _: new, value) if isinstance(value, str) else value

    def rename_within(section: str, field: str) -> Document:
        entries = rename(mapping_at(document, section)).items()
        return {
            name: entry | {field: rename(entry[field])}
            if isinstance(entry, dict) and field in entry
            else entry
            for name, entry in entries
        }

    return (
        document
        | {
            key: rename(document[key])
            for key in ("draw", "compared", "untestable", "lead", "random", "independent")
            if key in document
        }
        | {
            "params": rename_within("params", "like"),
            "rules": rename_within("rules", "witness"),
            "errors": {status: rename(ids) for status, ids in mapping_at(document, "errors").items()},
            "let": mapping_at(document, "let") | {old: new},
        }
    )


def _in_place(document: Document, name: str, replaced: Any) -> Document:
    """One in-place tensor stands for an input and an output, and what the output had to be becomes a rule."""
    if (
        not isinstance(replaced, list)
        or len(replaced) != 2
        or (_has_signature(document) and replaced[1] not in list(mapping_at(document, "params")))
    ):
        raise InheritanceError(
            ("in_place",), "write `in_place: {NAME: [INPUT, OUTPUT]}` with the parent's names"
        )
    source, target = map(str, replaced)
    output = mapping_at(document, "params", target)
    params = {key: param for key, param in mapping_at(document, "params").items() if key != target}
    draw = {
        key: text for key, text in mapping_at(document, "draw").items() if key.partition(".")[0] != target
    }
    rules = mapping_at(document, "rules")
    for field, rule_id in (("shape", "shape"), ("dtype", "same-dtype")):
        if output.get(field, f"{source}.{field}") != f"{source}.{field}":
            rules[f"{target}-{rule_id}"] = {"holds": f"{target}.{field} == ({output[field]})"}
    document = _renamed(document | {"params": params, "draw": draw, "rules": rules}, source, name, "in_place")
    tensor = mapping_at(document, "params", name)
    if "in" in tensor:
        tensor["inout"] = tensor.pop("in")
    # Renaming a stand-in for the output carries its rules over to the in-place tensor.
    renamed = _renamed(document | {"params": {target: {}}}, target, name, "in_place")
    return renamed | {"params": document["params"] | {name: tensor}}


def resolve_likes(document: Document) -> Document:
    params = mapping_at(document, "params")
    for name, param in params.items():
        if isinstance(param, dict) and "like" in param:
            model = params.get(str(param["like"]))
            if not isinstance(model, dict) or model is param:
                hint = suggest(str(param["like"]), params)
                raise InheritanceError(
                    ("params", name, "like"), f"no other parameter is `{param['like']}`.{hint}"
                )
            params[name] = {key: model[key] for key in _SHARED_BY_LIKE if key in model} | param
    return document | {"params": params}
