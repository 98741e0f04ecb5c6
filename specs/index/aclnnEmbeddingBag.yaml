format: 1
op: aclnnEmbeddingBag
extends: aclnn
page: ops-nn/index/embedding_bag/docs/aclnnEmbeddingBag.md
header: aclnn_embedding_bag.h
products: [950, a3, a2, 310p, 910]
params:
  weight:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: 2
    strided: true
    dims: [rows, columns]
    values: {summed: longest if mode == 0 else null, averaged: longest if mode == 1 else null}
  indices:
    in: tensor
    dtypes: [INT32, INT64]
    unclear: &narrow {950 a3 a2 310p 910: [INT8, UINT8, INT16]}
    rank: [0, 2]
    strided: true
    dims: [indices...]
    values: {index_below: "weight.shape[0]"}
  offsets: {in: tensor, dtypes: [INT32, INT64], unclear: *narrow, rank: [0, 1]}
  scaleGradByFreq: {in: bool}
  mode: {in: int64}
  sparse: {in: bool}
  perSampleWeights:
    in: tensor
    optional: true
    like: weight
    rank: [0, 2]
    strided: false
    dtype: weight.dtype
    values: {summed: longest}
  includeLastOffset: {in: bool}
  paddingIdx: {in: int64}
  output: {out: tensor, like: weight, dtype: weight.dtype, shape: "[bags, weight.shape[1]]"}
  offset2bag:
    out: tensor
    dtypes: [INT32, INT64]
    rank: [0, 1]
    strided: true
    dtype: wider
    shape: "[indices.numel]"
  bagSize:
    out: tensor
    like: offset2bag
    dtype: wider
    shape: "[offsets.numel if product == '950' else bags]"
  maxIndices:
    out: tensor
    like: offset2bag
    rank: [1, 2]
    dtype: wider
    shape: maxima
let:
  bags: offsets.numel - int(includeLastOffset)
  longest: min(indices.numel, 4 * indices.numel // max(bags, 1))  # about the largest bag
  wider: INT64 if INT64 in [indices.dtype, offsets.dtype] else INT32
  weighted: perSampleWeights != null
  maxima: "[bags, weight.shape[1]] if mode not in [0, 1] else [0 if product == '950' else bags]"
  as_in_example: mode == 0 and maxIndices.shape == [bags]
left_out:
  matrix-of-indices:
    when: product == '950' and indices != null and indices.rank == 2
    says: 2-D indices on 950, which the table admits, an error row refuses, and no formula gives shapes for
rules:
  one-axis-at-most:
    holds: indices.rank <= 1
    products: [a3, a2, 310p, 910]
    says: indices has at most one axis
  has-axes:
    holds: indices.rank > 0 and offsets.rank > 0
    says: neither indices nor offsets is 0-d, which the table admits and the error rows refuse
  one-is-wide:
    holds: indices.dtype in [INT32, INT64] or offsets.dtype in [INT32, INT64]
    says: indices or offsets is INT32 or INT64
    witness: {indices.dtype: INT16, offsets.dtype: INT16}
  weight-for-each-index:
    holds: perSampleWeights.numel == indices.numel
    when: weighted
    says: perSampleWeights has as many elements as indices
  weights-in-a-line:
    holds: perSampleWeights.rank == 1
    when: weighted
    products: [a3, a2, 310p, 910]
    says: perSampleWeights has one axis
  weights-only-in-sums:
    holds: mode == 0
    when: weighted
    products: [a3, a2, 310p, 910]
    says: perSampleWeights is null unless the mode is sum
  weights-as-elsewhere:
    holds: mode == 0 and perSampleWeights.rank == 1
    when: weighted
    products: [950]
    says: perSampleWeights has one axis and goes with sums, which the error row demands and the note does not
  maxIndices-shape:
    holds: maxIndices.shape == maxima or as_in_example
    says: maxIndices has the shape that the page gives for the mode
  no-maxima-in-sums:
    holds: not as_in_example
    when: bags > 0
    products: [950]
    says: in a sum, maxIndices is empty as the formula has it, and not as long as in the example
    witness: {mode: 0, maxIndices: "[offsets.numel - int(includeLastOffset)]"}
  no-gradient-options: {holds: not (sparse or scaleGradByFreq), says: sparse and scaleGradByFreq are false}
  some-bag: {holds: bags > 0, says: offsets gives a bag}
  rows-to-pick: {holds: "weight.shape[0] > 0", says: weight has a row}
  paddingIdx-in-range:
    holds: -weight.shape[0] <= paddingIdx < weight.shape[0]
    says: "paddingIdx lies in [-n, n - 1] for the n rows of weight, as the header wants"
errors:
  161001: ["*-null"]
  161002: [weight-dtype, weight-rank, indices-dtype, indices-rank-max, one-axis-at-most, offsets-dtype,
    offsets-rank-max, one-is-wide, "*-same-dtype", perSampleWeights-rank-max, weights-in-a-line,
    weight-for-each-index, weights-only-in-sums, "*-shape"]
compared: [no-gradient-options]
dims: {bags: bags}
draw:
  mode: pick([0, 0, 0, 0, 1, 1, 1, 2, 2, 2, pick([3, -1])])
  scaleGradByFreq: false
  sparse: false
  count: size()
  offsets: "[count + int(includeLastOffset)]"
  # The rows that are picked are no tensor of the call, so nothing else limits them.
  indices: "[min(resized(3 * count), 2**23 // max(weight.shape[1], 1) + 1)]"
  perSampleWeights: indices.shape if mode == 0 and chance(0.5) else null
  paddingIdx: >-
    pick([-1, -1, between(-weight.shape[0], -1), between(0, weight.shape[0] - 1), between(0, weight.shape[0] -
    1)])
data: embedding_bag.fitted(indices, offsets, includeLastOffset, paddingIdx)
independent: {weight: -1, output: -1, maxIndices: "[-1] if maxIndices.rank == 2 else []"}
aten:
  - call: &bags >-
      _embedding_bag(weight, indices, offsets, false, mode if mode in [0, 1] else 2, false, perSampleWeights,
                     includeLastOffset, max(paddingIdx, -1))
    when: mode == 0 or includeLastOffset
    gives: [output, null, null, null]
  - {call: *bags, when: mode == 1, gives: [output, offset2bag, bagSize, null]}
  - {call: *bags}
oracle: >-
  embedding_bag.bags(weight, indices, offsets, mode, perSampleWeights, includeLastOffset, paddingIdx, bagSize)
example:
  args:
    weight: {shape: [3, 3], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
    indices: {shape: [6], dtype: INT64, data: [1, 2, 0, 2, 2, 1]}
    offsets: {shape: [4], dtype: INT64, data: [0, 2, 4, 5]}
    scaleGradByFreq: false
    mode: 0
    sparse: false
    perSampleWeights: {shape: [6], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1]}
    includeLastOffset: false
    paddingIdx: 1
    output: {shape: [4, 3], dtype: FLOAT}
    offset2bag: {shape: [6], dtype: INT64}
    bagSize: {shape: [4], dtype: INT64}
    maxIndices: {shape: [4], dtype: INT64}
  result:
    output: [1, 1, 1, 2, 2, 2, 1, 1, 1, 0, 0, 0]
    offset2bag: [0, 0, 1, 1, 2, 3]
    bagSize: [1, 2, 1, 0]
errata:
  indices: The header lists three narrower dtypes for it and for offsets, which are open.
  example: Its maxIndices has an element for each bag, where the formula for 950 has none. That is open there.
  maxIndices.rank: The table gives it one axis, and the formula two in the mode max.
  offset2bag: >-
    It is called the bag's first offset, where its name and PyTorch have the bag's number. Either passes, and
    bagSize may count the padding or not.
  paddingIdx: >-
    The header admits negative ones and does not say what they mean. They may name no row, as PyTorch's -1
    does, or count from the end.
earlier:
  "8.5":
    products: [a3, a2]
    params:
      indices: {rank: [0, 1]}
      perSampleWeights: {rank: [1, 1]}
