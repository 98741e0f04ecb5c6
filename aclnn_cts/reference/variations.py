"""Ways in which a conformant device may differ from the reference. None may raise a deviation."""

VARIATIONS = {
    "pairwise-sums": "float32 sums run pairwise in float32, not in PyTorch's cascade or in float64",
    "sequential-sums": "float32 sums run from left to right",
    "reciprocal-multiply": "a mean multiplies by 1 / n",
    "nearest-by-scale": "nearest resizing steps by the scale, where its page also allows the sizes",
    "nearest-exact": "nearest resizing uses exact arithmetic, not float32",
    "other-winner": "the other candidate wins among duplicates and ties",
    "writes-padding": "kernels write into the padding that an allocation lends",
    "flush-subnormals": "arithmetic reads and writes subnormal numbers as zero",
    "saturating-integers": "integer sums and products saturate, and do not wrap",
    "four-ulps-off": "every rounded result is four ulps off in float32, which only `strict` may refuse",
    "saturation": "the device saturates, and says so",
    "accept-open": "every call that breaks no rule with a status is accepted",
    "accept-undocumented": "operators that are not documented for the product are there all the same",
    "single-use-executors": "no executor can be made repeatable",
    "refuse-open": "every call that the reference knows to be open is refused",
}

PROFILES = {
    "lenient": (
        "sequential-sums",
        "nearest-by-scale",
        "other-winner",
        "writes-padding",
        "accept-open",
        "accept-undocumented",
    ),
    "frugal": (
        "reciprocal-multiply",
        "nearest-exact",
        "flush-subnormals",
        "saturation",
        "saturating-integers",
        "refuse-open",
    ),
    "flushing": (
        "sequential-sums",
        "reciprocal-multiply",
        "nearest-by-scale",
        "nearest-exact",
        "flush-subnormals",
    ),
}
