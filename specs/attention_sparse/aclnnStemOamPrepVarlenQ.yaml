format: 1
op: aclnnStemOamPrepVarlenQ
extends: aclnn
page: ops-transformer/attention/stem_oam_prep_varlen_q/docs/aclnnStemOamPrepVarlenQ.md
header: aclnn_stem_oam_prep_varlen_q.h
products: ["950"]
params:
  q: {in: tensor, dtypes: [FLOAT8_E4M3FN], rank: 3, dims: [tokens, heads, _]}
  qSeqLens: {in: int_array}
  cuSeqLensQ: {in: int_array}
  qScale: {in: tensor, dtypes: [FLOAT], rank: 2, shape: "q.shape[:2]"}
  stemBlockSize: {in: int64, choices: [128]}
  stemStride: {in: int64, choices: [16]}
  qFlat: {out: tensor, dtypes: [BF16], rank: 4, shape: "[batch, q.shape[1], ceil_div(max(qSeqLens), 128), 2048]"}
let:
  batch: len(qSeqLens)
  spans: "[end - start for start, end in zip(cuSeqLensQ, cuSeqLensQ[1:])]"
  # An empty call returns at once, and the page does not say whether before its checks.
  has_work: q.numel > 0 and batch > 0
rules:
  q-dtype: {holds: q.dtype == FLOAT8_E4M3FN, when: has_work, says: q is FLOAT8_E4M3FN}
  qScale-dtype: {holds: qScale.dtype == FLOAT, when: has_work, says: qScale is FLOAT}
  qFlat-dtype: {holds: qFlat.dtype == BF16, when: has_work, says: qFlat is BF16}
  q-rank-min: {holds: q.rank >= 3, when: has_work, says: q has at least 3 axes}
  q-rank-max: {holds: q.rank <= 3, when: has_work, says: q has at most 3 axes}
  qScale-rank-min: {holds: qScale.rank >= 2, when: has_work, says: qScale has at least 2 axes}
  qScale-rank-max: {holds: qScale.rank <= 2, when: has_work, says: qScale has at most 2 axes}
  qFlat-rank-min: {holds: qFlat.rank >= 4, when: has_work, says: qFlat has at least 4 axes}
  qFlat-rank-max: {holds: qFlat.rank <= 4, when: has_work, says: qFlat has at most 4 axes}
  qScale-null: {holds: qScale is not null, when: has_work, says: qScale is given}
  stemBlockSize-choice: {holds: stemBlockSize == 128, when: has_work, says: stemBlockSize is 128}
  stemStride-choice: {holds: stemStride == 16, when: has_work, says: stemStride is 16}
  empty-call-is-usual:
    holds: >-
      qScale is not null and [q.dtype, qScale.dtype, qFlat.dtype] == [FLOAT8_E4M3FN, FLOAT, BF16]
      and [q.rank, qScale.rank, qFlat.rank, stemBlockSize, stemStride] == [3, 2, 4, 128, 16]
    when: not has_work
    says: an empty call has the scale, dtypes, ranks and sizes of any other
    witness: {heads: "0", stemStride: "32"}
  head-size: {holds: "q.shape[2] == 128", when: has_work, says: D is 128}
  batch-not-empty:
    holds: batch > 0
    says: qSeqLens is not empty, which the page both refuses and calls an empty call
  batch-at-most-1024:
    holds: batch <= 1024
    when: has_work
    says: qSeqLens has at most 1,024 elements
    witness: {qSeqLens: "[1] + [0 for _ in range(1024)]", cuSeqLensQ: "[0] + [1 for _ in range(1025)]", heads: "1"}
  offsets-fit:
    holds: len(cuSeqLensQ) == batch + 1 and cuSeqLensQ[0] == 0 and min(spans) >= 0 and cuSeqLensQ[-1] == q.shape[0]
    when: has_work
    says: cuSeqLensQ has B + 1 elements, which rise from 0 to the tokens of q
  lengths-are-spans:
    holds: spans == [one for one in qSeqLens] and sum(spans) == q.shape[0] and q.shape[2] == 128
    says: each length is the step of cuSeqLensQ, and an empty q has the shape of any other
  runtime-works: {untestable: no argument makes the tiling or the search for a kernel fail}
errors:
  161001: [q-null, qSeqLens-null, cuSeqLensQ-null, qFlat-null]
  161002:
    ["*-dtype", "*-rank", "*-choice", qScale-null, head-size, batch-at-most-1024, offsets-fit]
  361001: [runtime-works]
dims:
  batch: batch
draw:
  count: size(1, 1024)
  longest: size(pick([1, 1, 17, 130, 260]))
  heads: size()
  head_size: size(128, 128)
  kinds: "[longest, between(0, longest), between(0, longest), pick([0, longest])]"
  qSeqLens: "[kinds[(count - 1 - one) % 4] for one in range(count)]"
  cuSeqLensQ: "[one // 4 * sum(qSeqLens[:4]) + sum(qSeqLens[:one % 4]) for one in range(count + 1)]"
  q: "[sum(qSeqLens), heads, 128]"
data: stem_summaries.query_scales(qScale)
faults:
  flipped-the-other-way: dispatch
  scale-of-first-head: specialised-path
  scales-of-first-sequence: specialised-path
  short-stride-dropped: tail
  empty-sequence-not-cleared: special-values
  sums-in-16-bits: precision
kernel: stem_summaries_kernel.queries(q, qSeqLens, cuSeqLensQ, qScale, qFlat)
oracle: stem_summaries.queries(q, qSeqLens, cuSeqLensQ, qScale, qFlat)
example:
  args:
    q: {shape: [256, 32, 128], dtype: FLOAT8_E4M3FN}
    qSeqLens: [128, 128]
    cuSeqLensQ: [0, 128, 256]
    qScale: {shape: [256, 32], dtype: FLOAT}
    stemBlockSize: 128
    stemStride: 16
    qFlat: {shape: [2, 32, 1, 2048], dtype: BF16}
  result: {}  # the page prints none, and its data is all alike, which tells nothing
errata:
  stemBlockSize: The header allows other sizes and strides, and a q of 16 bits, all of which the error table refuses.
  qFlat: >-
    The page does not define position(qb, r, g). It is qb * B + r * S + g, as the order of the axes has it, and
    a token past the length adds nothing.
earlier:
  "9.1": {page: null}
