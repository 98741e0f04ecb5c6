"""Calls of attention for inference. A spec names its kinds of call, and its rules refuse what it lacks."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from aclnn_cts.compare import Chooser, Shape, ceil_div

from .attention_batch import COMPRESSED_SIDE
from .attention_layout import shape_in
from .cache_slots import nz_run
from .flash_call import ALL_MASK, BAND, DEFAULT, LEFT_UP, RIGHT_DOWN
from .flash_sample import past_32_bits
from .infer_call import CACHE_LAYOUTS, COMPRESSED, PER_CHANNEL, PER_HEAD, PER_TOKEN, TREE
from .infer_names import named_for

_UNLIMITED = 2147483647
_ROPE_SIZE = 64
_MOST_SEQUENCES = 1024  # whose lengths are written down
_MOST_MEMBERS = 256
_FEW = 9  # the most that a size is where the generator does not aim it
_KINDS = 3  # of query lengths, each of which costs the oracle a batch of its own
# No tensor is as large as the scores, so the generator cannot know what a call costs.
_MOST_SCORES = 1 << 21
_LONGEST_SQUARE = 4096  # beyond that, one causal head of a model's length
_LEAST_KEYS = (1, 1, 1, 17, 70, 130, 130, 300, 520)
_PLAIN = ("BSH", "BNSD", "BSND")
_PACKED = ("TND",) * 6 + ("NTD_TND", "NTD")
_MODELS = ((64, 64), (128, 128), (128, 128), (192, 128))


class _Kind(NamedTuple):
    layouts: Sequence[str]
    modes: Sequence[int]
    sizes: Sequence[tuple[int, int] | None]  # the D of key and value, where it is not free
    most_queries: int | None
    paged: float  # the chance
    is_roped: bool = False
    is_quantised: bool = False


_SPARSE = (DEFAULT,) * 5 + (ALL_MASK, LEFT_UP, RIGHT_DOWN, RIGHT_DOWN, BAND, BAND)
_CAUSAL = (DEFAULT, RIGHT_DOWN, RIGHT_DOWN, RIGHT_DOWN, BAND)
_LATENT = (*_PLAIN, "BSH_NBSD", "BSND_NBSD", "BNSD_NBSD", "TND", "TND_NTD")
_KINDS_OF_CALL = {
    "decode": _Kind(_PLAIN, [DEFAULT], [None], 1, 0.5),
    "prefill": _Kind((*_PLAIN, "BNSD_BSND"), _SPARSE, [None], None, 0.25),
    "heads-first": _Kind(("BSH_BNSD", "BSND_BNSD"), _SPARSE, _MODELS, None, 0),
    "unequal": _Kind(_PLAIN, _SPARSE, ((192, 128), (128, 64), (64, 128), (72, 40)), None, 0),
    "packed": _Kind(_PACKED, _CAUSAL, (*_MODELS, None), None, 0.65),
    "roped": _Kind((*_PACKED, "BSND", "BNSD"), _CAUSAL, [(128, 128)], None, 0.2, is_roped=True),
    "latent": _Kind(_LATENT, _CAUSAL, [(512, 512)], 16, 1, is_roped=True),
    "tree": _Kind((*_PLAIN, "TND"), [TREE], _MODELS[:2], 16, 0.6),
    "int8-decode": _Kind(_PLAIN, [DEFAULT], [None], 1, 0.4, is_quantised=True),
    "int8-prefill": _Kind(_PLAIN, _SPARSE, [None], 16, 0.3, is_quantised=True),
    "int8-nz": _Kind(_PLAIN, [RIGHT_DOWN], [(128, 128)], 16, 1, is_quantised=True),
}


def _rank_of(layout: str) -> int:
    return len(layout.partition("_")[0])


def _rounded_up(size: int, step: int) -> int:
    return ceil_div(size, step) * step


class _Draw:
    """The choices that do not depend on a size come first, so that they stay while the sizes are aimed."""

    def __init__(self, choose: Chooser, api: str, given: dict[str, Any]) -> None:
        self.choose, self.api, self.given = choose, api, given

    def pick(self, name: str, options: Sequence[Any]) -> Any:
        return self.given[name] if name in self.given else self.choose.pick(options)

    def chance(self, name: str, probability: float) -> bool:
        return bool(self.given[name]) if name in self.given else self.choose.chance(probability)

    def size(self, name: str, least: int, most: int | None, modest: int | None = None) -> int:
        """`modest` keeps an ordinary call small, where the generator aims at no size."""
        if name in self.given:
            return int(self.given[name])
        size = self.choose.naming(name).size(least, most)
        return size if modest is None or self.choose.plan.sizes else min(size, max(modest, least))

    def features(self, rank: int, kinds: Sequence[str]) -> None:
        fitting = [one for one in kinds if rank in map(_rank_of, _KINDS_OF_CALL[one].layouts)]
        self.name = self.pick("kind", fitting)
        kind = self.kind = _KINDS_OF_CALL[self.name]
        self.layout = self.pick(
            "layout", [one for one in kind.layouts if _rank_of(one) == rank] or kind.layouts
        )
        self.source = self.layout.partition("_")[0]
        self.is_packed, is_newest = "T" in self.source, self.api == "V4"
        self.is_plain = not (self.is_packed or kind.is_roped or self.name in ("tree", "int8-nz"))
        may_page = self.api != "prompt" and (is_newest or self.name not in ("packed", "roped"))
        self.is_paged = self.chance("paged", kind.paged * may_page)
        self.is_single = kind.most_queries == 1 or (
            self.name in ("latent", "int8-nz") and self.chance("single", 0.6)
        )
        self.mode = self.pick("mode", [DEFAULT] if self.is_single else kind.modes)
        self.has_mask = self.chance("mask", 1 if self.mode != DEFAULT else 0.5 * self.is_plain)
        self.has_bias = self.chance("bias", 0.35 * self.is_plain)
        self.is_listed = self.chance(
            "listed",
            0.12 * (self.is_plain and not (self.is_paged or kind.is_quantised or self.api == "prompt")),
        )
        self.has_lengths = self.is_paged or self.is_packed or self.chance("lengths", 0.55)
        self.has_query_lengths = self.is_packed or self.chance("query_lengths", 0.35 * self.is_plain)
        self.has_statistic = self.chance("statistic", 0.45)
        may_sink = is_newest and not (kind.is_quantised or self.has_bias)
        self.wants_sink = self.chance("sink", (0.35 if self.is_packed else 0.2) * may_sink)
        self.fixed_size = self.pick(
            "sizes", ((192, 128), (192, 192)) if self._is_packed_prompt else kind.sizes
        )
        if self.is_paged and self.fixed_size == (192, 128):
            self.fixed_size = 128, 128
        precisions = (
            (0, 0, 0, 0, 1) if self.is_single else (0, 0, 0, 2, 2, 2, 1, 3) if self.is_plain else (0,)
        )
        self.precision = self.pick("precision", (1,) if self.name == "int8-nz" else precisions)
        self._cache_features()

    @property
    def _is_packed_prompt(self) -> bool:
        return self.is_packed and self.api == "prompt"

    def _cache_features(self) -> None:
        blocks: Sequence[int] = (128, 128, 128, 256)
        ranks = [3, 4] if self.source == "BNSD" else [3]
        if self.name == "int8-nz":
            blocks, ranks = (128, 128, 128, 512), [5]
        elif self.name == "latent":
            blocks, ranks = (16, 128, 128), [*ranks, *ranks, 5]
        elif self.is_packed or self.name in ("tree", "roped"):
            blocks = 16, 32, 64, 128, 128
        elif self.is_single:
            blocks = (32, 64, 128, 128, 512) if self.kind.is_quantised else (16, 16, 48, 128, 128, 512)
        if self.api == "V4" and self.name in ("decode", "prefill"):
            ranks += [3, 4, 5]
        self.block, self.cache_rank = self.pick("block", blocks), self.pick("cache_rank", ranks)

    def sizes(self) -> None:
        choose, kind = self.choose, self.kind
        is_grouped = self.chance("grouped", 0.7 * (not self._is_packed_prompt))
        is_square = self.chance("square", 0.3 * (kind.most_queries is None))
        least_size, least_keys = choose.pick((1, 16, 16, 64, 128)), choose.pick(_LEAST_KEYS)
        fewest = 1 if self.api == "prompt" else 2  # to the other APIs, a single query means decoding
        least_queries = 2 if kind.most_queries else choose.pick((fewest, 2, 2, 17, 17, 130))
        least_count, least_heads = choose.pick((1, 2, 2)), choose.pick((1, 2))
        if self.fixed_size:
            self.head_size = self.size("head_size", self.fixed_size[0], self.fixed_size[0])
        else:
            is_free = (self.name == "decode" and self.cache_rank < 5) or (
                self.api == "prompt" and not choose.chance(0.8)  # so that the simplest call has any D
            )
            step = self.given.get("step", 1 if is_free else 32 if kind.is_quantised else 16)
            self.head_size = _rounded_up(
                self.size("head_size", least_size, 256 if self.is_packed else 512), step
            )
        self.value_size = self.fixed_size[1] if self.fixed_size else self.head_size
        if self.is_paged:  # a block's worth of elements is then no large call
            least_keys = max(least_keys, choose.pick((self.block * 3 // 4, self.block + 2)))
        modest = 2 if least_keys * least_queries > 999 or self.head_size > 32 or least_keys > 99 else 5
        is_written = self.has_lengths or self.has_query_lengths
        most = _MOST_MEMBERS if self.is_listed else _MOST_SEQUENCES if is_written else 65536
        self.count = self.size("batch", least_count, most, modest + 1)
        if self.name == "latent":
            self.key_heads = 1
            usual, self.heads = choose.pick((2, 4, 8, 16, 32, 32, 64, 128)), self.size("group", 1, 256)
            self.heads = self.heads if self.heads > _FEW or "group" in self.given else usual
        else:
            most = self.given.get("most_heads", 256)
            self.key_heads = self.size("heads", 8 if self._is_packed_prompt else least_heads, most, modest)
            self.heads = self.key_heads * (self.size("group", 1, most, 2 * modest) if is_grouped else 1)
        self.queries = (
            1
            if self.is_single
            else self.size("queries", least_queries, kind.most_queries, 3 if self.name == "latent" else None)
        )
        self.keys = self.queries if is_square else self.size("keys", least_keys, None)
        if self.has_mask and self.given.get("aligned_mask"):
            self.queries = self.keys = _rounded_up(self.queries, 128)
        # Some pages ask for more keys than queries, and only padded sequences may have fewer.
        self.surplus = self.given.get("surplus", int(self.api != "V4" and self.name in ("packed", "roped")))
        self.has_keys_enough = self.mode in (RIGHT_DOWN, TREE) and not (self.is_plain and choose.chance(0.2))
        if self.has_keys_enough and self.keys:
            self.keys = max(self.keys, self.queries + self.surplus)
        scores = self.count * self.heads * self.queries * self.keys
        is_long = is_square and self.mode in COMPRESSED and self.count * self.heads == 1
        if scores > (_LONGEST_SQUARE**2 if is_long else _MOST_SCORES):
            raise ValueError("the oracle cannot afford so many scores")

    def lengths(self) -> None:
        """Of every sequence. One has the most queries and the most keys, unless all are padded."""
        choose, count = self.choose, self.count if self.has_lengths or self.has_query_lengths else 1
        count = self.count if self.is_listed else count
        kinds = [self.queries] * _KINDS
        if self.has_query_lengths and self.queries:
            kinds = [choose.between(1, self.queries) for _ in range(_KINDS)]
        pairs = [(self.queries, self.keys)]
        for _ in range(count - 1):
            queries = choose.pick(kinds)
            least = min(queries + self.surplus if self.has_keys_enough else 1, self.keys)
            is_own = self.has_lengths or self.is_listed
            pairs.append((queries, choose.between(least, self.keys) if is_own else self.keys))
        if count > 2 and self.is_plain and self.has_lengths and not self.is_listed and choose.chance(0.1):
            pairs[-1] = pairs[-1][0], 0  # a place in the batch that no request fills
        self.query_lengths, self.key_lengths = map(list, zip(*choose.shuffled(pairs)))

    def _written(self, lengths: list[int]) -> list[int]:
        if self.is_packed or self.api == "incremental":
            return lengths
        return list(lengths[:1] if len(set(lengths)) == 1 and self.choose.chance(0.3) else lengths)

    def sequences(self) -> dict[str, Any]:
        """Sets `columns`, the keys that a mask must cover."""
        choose, table = self.choose, None
        tokens = sum(self.query_lengths) if self.is_packed else self.queries
        layout, members = self.source, [(self.count, sum(self.key_lengths) if self.is_packed else self.keys)]
        self.columns, query_lengths, key_lengths = self.keys, self.query_lengths, self.key_lengths
        if self.is_paged:
            needed = [ceil_div(length, self.block) for length in key_lengths]
            table = self.count, max(needed) + choose.pick((0, 1, 2))
            layout, members = (
                CACHE_LAYOUTS[self.cache_rank],
                [(sum(needed) + choose.pick((0, 1)), self.block)],
            )
            may_end_early = self.is_plain and not self.is_single and choose.chance(0.5)
            self.columns = (max(needed) if may_end_early else table[1]) * self.block
        elif self.is_listed:
            members = [(1, length) for length in key_lengths]
        if self.has_lengths and self.is_plain and self.keys > 1 and not self.is_paged and choose.chance(0.3):
            key_lengths = [choose.between(min(length, 1 + length // 2), length) for length in key_lengths]
        if self.is_packed:
            query_lengths = list(accumulate(query_lengths))
            key_lengths = key_lengths if self.is_paged else list(accumulate(key_lengths))

        def of_keys(size: int) -> list[Shape]:
            run = nz_run("INT8" if self.kind.is_quantised else "FLOAT16")
            if layout == "NZ":
                return [(members[0][0], self.key_heads, size // run, self.block, run)]
            return [shape_in(layout, count, self.key_heads, length, size) for count, length in members]

        is_roped = self.kind.is_roped
        return {
            "query": shape_in(self.source, self.count, self.heads, tokens, self.head_size),
            "key": of_keys(self.head_size),
            "value": of_keys(self.value_size),
            "queryRopeOptional": shape_in(self.source, self.count, self.heads, tokens, _ROPE_SIZE)
            if is_roped
            else None,
            "keyRopeOptional": of_keys(_ROPE_SIZE)[0] if is_roped else None,
            "blockTableOptional": table,
            "blockSize": self.block if self.is_paged else choose.pick((0, 0, 0, 128)),
            "actualSeqLengthsOptional": self._written(query_lengths) if self.has_query_lengths else None,
            "actualSeqLengthsKvOptional": self._written(key_lengths) if self.has_lengths else None,
        }

    def _padded_columns(self) -> int:
        is_padded = not self.is_paged and self.chance("padded", 0.4 * (self.api != "incremental"))
        return _rounded_up(self.columns, 32) if is_padded else self.columns

    def mask(self) -> Shape:
        choose, count = self.choose, self.count
        if self.mode in COMPRESSED:
            return (*choose.pick(((), (), (1,), (1, 1))), COMPRESSED_SIDE, COMPRESSED_SIDE)
        if self.mode == TREE:
            flat = (sum(length**2 for length in self.query_lengths),)
            return flat if self.is_packed else (count, self.queries, self.queries)
        if self.is_single:
            return (count, *choose.pick(((), (1,), (1, 1))), self._padded_columns())
        leading = choose.pick(((), (1,), (1, 1), (count,), (count, 1), (count, 1)))
        return (*leading, self.queries, self._padded_columns())

    def bias(self) -> dict[str, Any]:
        if not self.has_bias:
            return {"pseShiftOptional": None}
        count, columns = self.choose.pick((1, self.count, self.count)), self._padded_columns()
        drawn = {"pseShiftOptional": (count, self.heads, self.queries, columns)}
        if self.given.get("bias") == "shared":  # by the heads, as ggml passes its mask
            return drawn | {"pseShiftOptional.strides": (self.queries * columns, 0, columns, 1)}
        return drawn

    def window(self) -> Sequence[int]:
        choose, wide = self.choose, ((_UNLIMITED, _UNLIMITED), (65535, 65535))
        if self.given.get("aligned_mask"):
            return _UNLIMITED, choose.pick((0, _UNLIMITED))
        if not (self.mode == BAND or (self.mode == DEFAULT and self.has_mask and not self.is_single)):
            return tuple(self.pick("window", (*wide, (_UNLIMITED, 0), (1, 1))))
        if "window" in self.given or (self.mode == DEFAULT and choose.chance(0.7)):
            return tuple(self.pick("window", (*wide, (_UNLIMITED, 0))))
        shortest = max(min(*self.query_lengths, *self.key_lengths), 1)
        after = choose.pick((0, 0, choose.between(1 - shortest, self.keys), choose.between(1, 8)))
        least = max(-after, 1 - shortest)
        window = choose.between(least, max(least, self.keys // choose.pick((1, 2, 4)))), after
        return past_32_bits(window, self.queries, self.keys) if self.mode == BAND else window

    def scales(self) -> dict[str, Any]:
        """Of an INT8 cache: in one tensor, or the key's and the value's apart."""
        names, dtype = ("antiquant", "keyAntiquant", "valueAntiquant"), self.choose.dtype_of("query")
        drawn: dict[str, Any] = {
            f"{name}{end}": None for name in names for end in ("ScaleOptional", "OffsetOptional")
        }
        drawn |= {f"{name}Mode": 0 for name in names}
        if not self.kind.is_quantised:
            return drawn
        is_decoding = self.name == "int8-decode"
        joint = 1 if self.api == "incremental" else 0.4 if is_decoding else dtype == "FLOAT16"
        is_joint, has_offset = self.chance("joint", joint), self.name != "int8-nz" and self.choose.chance(0.6)
        heads, size = self.key_heads, self.head_size
        channels = {"BSH": (heads * size,), "BNSD": (heads, 1, size)}.get(self.source, (heads, size))
        leading = (2,) if is_joint else (1,) if is_decoding else ()
        forms = [(PER_CHANNEL, (*leading, *channels))] * 2
        if self.api != "incremental" and (is_decoding or not is_joint):
            forms += [(PER_TOKEN, (*leading, self.count, self.columns))] * 2
        forms += [(PER_CHANNEL, leading)] if leading else []
        forms += [(PER_HEAD, (heads,))] if is_decoding and not is_joint else []
        sides = [self.choose.pick(forms)] * 2
        if is_decoding and not is_joint and dtype == "FLOAT16" and self.choose.chance(0.2):
            sides = [forms[0], forms[2]]
        for name, (mode, shape) in zip(names[:1] if is_joint else names[1:], sides):
            drawn |= {f"{name}ScaleOptional": shape, f"{name}Mode": mode}
            drawn[f"{name}OffsetOptional"] = shape if has_offset else None
        return drawn


def drawn_call(
    choose: Chooser, rank: int, api: str, kinds: Sequence[str], forced: Sequence[tuple[str, Any]]
) -> dict[str, Any]:
    """`forced` holds the choices that a witness, or a product with few modes, makes itself."""
    draw = _Draw(choose, api.partition("-")[0], dict(forced))
    scale, unused = choose.pick((1, 1, 1, 0.5, 1.7)), choose.pick((None, (0,)))
    draw.features(rank, kinds)
    draw.sizes()
    draw.lengths()
    arguments = draw.sequences() | draw.bias() | draw.scales()
    before, after = draw.window()
    statistic = shape_in("TND" if draw.is_packed else "BNSD", draw.count, draw.heads, draw.queries, 1)
    if draw.is_packed:
        statistic = sum(draw.query_lengths), *statistic[1:]
    may_omit = draw.heads == draw.key_heads and draw.chance("omitted", 0.5)
    return named_for(
        api,
        arguments
        | {
            "attenMaskOptional": draw.mask() if draw.has_mask else None,
            "learnableSinkOptional": (draw.heads,)
            if draw.wants_sink and draw.value_size in (64, 128)
            else None,
            "numHeads": draw.heads,
            "numKeyValueHeads": 0 if may_omit else draw.key_heads,
            "scaleValue": scale / math.sqrt(draw.head_size + _ROPE_SIZE * draw.kind.is_roped or 1),
            "preTokens": before,
            "nextTokens": after,
            "inputLayout": draw.layout,
            "sparseMode": draw.mode,
            "innerPrecise": draw.precision,
            "queryQuantMode": 0,
            "softmaxLseFlag": draw.has_statistic,
            "softmaxLse": statistic if draw.has_statistic else unused,
        },
    )
