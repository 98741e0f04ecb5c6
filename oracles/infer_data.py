"""Inputs of attention for inference that fit each other, and on which a mistake shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from aclnn_cts.compare import Operand

from .attention_batch import compressed_mask
from .attention_data import LARGEST_SCORES, any_mask, scramble_ramp, sharpen, temper_bias, uncover
from .infer_call import COMPRESSED, TREE, Call, Part, Tensors
from .infer_names import named_for

_LARGEST_FAST_SCORE = 16  # of a softmax in FLOAT16, or over INT8 keys, whose errors grow with the scores
_CODES = (-128, 127)


def _table(rng: np.random.Generator, call: Call, shape: Sequence[int]) -> torch.Tensor:
    """Shuffled blocks, with the last among them. The entries past a sequence's end name any block."""
    blocks = call.key[0].shape[0]
    used = np.arange(shape[1]) * call.block_size < call.lengths()[1].numpy()[:, None]
    table, order = rng.integers(0, blocks, shape), rng.permutation(blocks - 1)[: used.sum() - 1]
    table[used] = rng.permutation([blocks - 1, *order])
    if rng.random() < 0.2:  # a prefix that the sequences share
        table[used[:, 1:].any(1), 0] = table[0, 0]
    return torch.from_numpy(table)


def _scales_and_offsets(rng: np.random.Generator, call: Call) -> dict[str, torch.Tensor]:
    """They bring codes to about 1. Most add no rounding, which would blur the scores."""
    made, is_exact = {}, rng.random() < 0.75
    names = ("antiquant",) if len(call.scales) == 1 else ("keyAntiquant", "valueAntiquant")
    for name, scale, offset in zip(names, call.scales, call.offsets):
        assert scale is not None
        exponents = rng.uniform(-8.5, -5.5, scale.shape)
        made[f"{name}ScaleOptional"] = 2 ** (exponents.round() if is_exact else exponents)
        if offset is not None:
            offsets = rng.uniform(-32, 32, offset.shape)
            made[f"{name}OffsetOptional"] = offsets.round() if is_exact else offsets
    return {name: torch.from_numpy(one) for name, one in made.items()}


def _alibi(rng: np.random.Generator, call: Call, shape: Sequence[int], may_hide: bool) -> torch.Tensor:
    """A slope for each head. As in ggml, -inf may hide the later keys, and padding after them."""
    queries, keys = max(call.query_lengths), max(call.key_lengths)
    last = rng.integers(keys // 2, keys, (shape[0], 1, 1, 1))
    own = np.maximum(last - (queries - 1 - np.arange(shape[2])[:, None]), 0)
    ahead = np.arange(shape[3]) - own
    bias = -np.abs(ahead) * 2 ** -rng.uniform(1, 8, (shape[1], 1, 1))
    return torch.from_numpy(np.where((ahead > 0) & may_hide, -np.inf, bias.clip(-1000)))


def _mask(rng: np.random.Generator, call: Call, shape: tuple[int, ...]) -> torch.Tensor:
    hidden, shown = call.required_mask()
    if call.mode == TREE:
        return (torch.from_numpy(rng.random(shape) < 0.5) | hidden) & ~shown
    mask = any_mask(rng, shape) | hidden
    if call.table is None:  # a page asks for ones in the padding
        mask[..., max(one.shape[call.source.index("S")] for one in call.key) :] = True
    return mask


def _put_back(call: Call, tensors: Tensors, part: Part) -> None:
    batch, size = part.batch, call.of_queries(tensors.query).shape[-1]
    key = part.scalings[0].codes(batch.key).round().clamp(*_CODES) if part.scalings else batch.key
    part.queries.put(call.of_queries(tensors.query), batch.query[..., :size])
    part.keys.put(call.of_keys(tensors.key), key[..., :size])
    if tensors.query_rope is not None and tensors.key_rope is not None:
        part.queries.put(call.of_queries(tensors.query_rope), batch.query[..., size:])
        part.keys.put(call.of_keys(tensors.key_rope), key[..., size:])
    if (
        batch.hidden is not None
        and tensors.hidden is not None
        and call.mode != TREE
        and len(tensors.hidden) > 1
    ):
        tensors.hidden[part.members, :, : batch.query.shape[2], : batch.key.shape[2]] = batch.hidden


def telling_inputs(rng: np.random.Generator, api: str, arguments: Sequence[Any]) -> dict[str, Any]:
    call, most = Call(*arguments), rng.choice(LARGEST_SCORES)
    if not (call.query.numel and call.key[0].numel):
        return {}
    made: dict[str, Any] = {}
    if call.is_quantised:
        made = _scales_and_offsets(rng, call)

        def holding(kind: str, operands: Sequence[Operand | None]) -> list[Operand | None]:
            drawn = (values for name, values in made.items() if kind in name)
            return [one and one.holding(next(drawn)) for one in operands]

        call = call._replace(scales=holding("Scale", call.scales), offsets=holding("Offset", call.offsets))
    if call.is_quantised or call.is_fast:
        most = min(most, _LARGEST_FAST_SCORE)
    tensors = call.tensors()
    for one in tensors[:1] if call.is_quantised else tensors[:5]:
        if one is not None:
            scramble_ramp(rng, one)
    if call.table is not None:
        tensors = tensors._replace(table=_table(rng, call, call.table.shape))
    if tensors.hidden is not None:
        tensors = tensors._replace(hidden=_mask(rng, call, tuple(tensors.hidden.shape)))
    if (bias := tensors.bias) is not None and rng.random() < 0.4:
        bias = _alibi(rng, call, bias.shape, may_hide=api.startswith("V") and rng.random() < 0.7)
    elif bias is not None:
        temper_bias(scramble_ramp(rng, bias), 1, most)
    for part in call.parts(tensors._replace(bias=None)):
        sharpen(rng, part.batch, most)
        uncover(rng, part.batch)
        _put_back(call, tensors, part)
    if call.sink is not None:  # about as heavy as the keys together
        heaviest = np.log(max(call.key_lengths)) + 2
        made["learnableSinkOptional"] = torch.from_numpy(rng.uniform(heaviest - 5, heaviest, call.sink.shape))
    made |= {
        "query": tensors.query,
        "key": call.split(tensors.key),
        "value": call.split(tensors.value),
        "queryRopeOptional": tensors.query_rope,
        "keyRopeOptional": tensors.key_rope,
        "pseShiftOptional": bias,
        "attenMaskOptional": compressed_mask() if call.mode in COMPRESSED else tensors.hidden,
        "blockTableOptional": tensors.table,
    }
    return named_for(api, {name: one for name, one in made.items() if one is not None})
