"""What the APIs of attention for inference call the arguments of FusedInferAttentionScoreV4."""

from typing import Any

_ONLY_V4 = ("learnableSink", "queryQuant")
_SINCE_V3 = (*_ONLY_V4, "queryRope", "keyRope")
_ONLY_FUSED = (*_SINCE_V3, "keyAntiquant", "valueAntiquant", "antiquantMode", "softmaxLse")
_NO_CACHE = (*_ONLY_FUSED, "antiquant", "block")
# By the start of their names.
_LACKS = {
    "V4": (),
    "V3": _ONLY_V4,
    "V2": _SINCE_V3,
    "V1": (*_SINCE_V3, "keyAntiquant", "valueAntiquant"),
    "prompt": _NO_CACHE,
    "prompt-2": (*_NO_CACHE, "innerPrecise"),
    "prompt-1": (*_NO_CACHE, "innerPrecise", "sparseMode", "actualSeqLengthsKv"),
    "incremental": (*_ONLY_FUSED, "actualSeqLengthsOptional", "preTokens", "nextTokens", "sparseMode"),
}
_INCREMENTAL = {"actualSeqLengthsKv": "actualSeqLengths", "blockTable": "blocktable"}


def named_for(api: str, arguments: dict[str, Any]) -> dict[str, Any]:
    own = {name: one for name, one in arguments.items() if not name.startswith(_LACKS[api])}
    if api.startswith(("V1", "prompt", "incremental")):
        own = {name.replace("Optional", ""): one for name, one in own.items()}
    if api.startswith("prompt"):
        return own | {"key": own["key"][0], "value": own["value"][0]}
    return own if api == "V1" else {_INCREMENTAL.get(name, name): one for name, one in own.items()}
