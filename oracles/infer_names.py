"""What the APIs of attention for inference call the arguments of FusedInferAttentionScoreV4."""

from typing import Any

_ONLY_V4 = ("learnableSink", "queryQuant")
_SINCE_V3 = (*_ONLY_V4, "queryRope", "keyRope")
_ONLY_FUSED = (*_SINCE_V3, "keyAntiquant", "valueAntiquant", "antiquantMode", "softmaxLse")
# By the start of their names.
_LACKS = {
    "V4": (),
    "V3": _ONLY_V4,
    "V2": _SINCE_V3,
    "prompt": (*_ONLY_FUSED, "antiquant", "block"),
    "incremental": (*_ONLY_FUSED, "actualSeqLengthsOptional", "preTokens", "nextTokens", "sparseMode"),
}
_INCREMENTAL = {"actualSeqLengthsKv": "actualSeqLengths", "blockTable": "blocktable"}


def named_for(api: str, arguments: dict[str, Any]) -> dict[str, Any]:
    own = {name: one for name, one in arguments.items() if not name.startswith(_LACKS[api])}
    if api in ("prompt", "incremental"):
        own = {name.replace("Optional", ""): one for name, one in own.items()}
    if api == "prompt":
        return own | {"key": own["key"][0], "value": own["value"][0]}
    return {_INCREMENTAL.get(name, name): one for name, one in own.items()}
