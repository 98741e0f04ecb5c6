format: 1
op: aclnnForeachNorm
extends: aclnn
page: ops-nn/foreach/foreach_norm/docs/aclnnForeachNorm.md
header: aclnn_foreach_norm.h
products: [950, a3, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    dims: [rows..., columns]
    values: {summed: "max(one.numel for one in x)"}
  scalar: {in: scalar, dtypes: [FLOAT, DOUBLE, INT64], nonfinite: true}
  out: {out: tensor_list, like: x, strided: false, dtype: member_dtypes(x)}
let:
  # Such a product has the greatest element, the sum of sizes, and for any other order the Euclidean norm.
  has_three_norms: product == '950'
  order: scalar.value if not has_three_norms or scalar.value == inf else 1 if 1 <= scalar.value < 2 else 2
rules:
  x-not-empty: {holds: len(x) > 0, says: x has a member}
  x-one-dtype: {holds: same(member_dtypes(x)), says: the members of x have one dtype}
  out-one-dtype: {holds: same(member_dtypes(out)), says: the members of out have one dtype}
  out-same-dtype:
    holds: all(mine.dtype == theirs.dtype for mine, theirs in zip(out, x))
    says: each member of out has the dtype of its input
  out-length: {holds: len(out) == len(x), says: out has as many members as x}
  out-one-element: {holds: all(one.numel == 1 for one in out), says: each member of out has one element}
  x-at-most-256:
    {holds: len(x) <= 256, products: [950], says: x has at most 256 members, witness: {count: 257}}
  order-defined:
    holds: scalar.value > -inf if has_three_norms else 0 < scalar.value < inf
    says: the order is finite and above 0, or on a product with three norms any number above -inf
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-one-element, x-one-dtype, out-one-dtype, x-rank, out-rank]
dims:
  members: len(x)
draw:
  aimed: shape(lead.rank)
  count: size(1, 256 if product == '950' else 400)
  x: >-
    shuffled([aimed,
    *[pick([[], [0], [1], [7], [33], [2, 0], [3, 5], [2, 3, 11]]) for _ in range(count - 1)]])
  out: "[pick([[], [1], [1, 1]])] * count"
  fractional: dtype_of('scalar') != INT64
  scalar: >-
    pick([2, 2, 2, 1, 1, 3] + [1.5] * fractional + ([0, -1] + [inf, inf] * fractional) * has_three_norms)
aten: {call: "_foreach_norm.Scalar(x, order)", when: order != inf, in_float64: true}
kernel: vector_norm_kernel.norms(x, order)
faults:
  always-euclidean: dispatch
  signs-kept: dispatch
  powers-in-16-bits: precision
  partial-sums-in-16-bits: precision
  last-rows-missed: tail
  last-row-of-many-missed: tail
  empty-member-keeps-last-sum: stale-state
allows:
  input-order-ignored tag-as-channels-last: {says: a norm takes its elements in any order}
  largest-as-negative: {says: a norm takes no notice of signs}
oracle: each(vector_norm.of_all(x, order))
piecewise: {call: "long_lines.norms_of_all(x, order)", when: all(one.numel > 0 for one in x)}
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    scalar: {value: 2, dtype: FLOAT}
    out: [{shape: [1, 1], dtype: FLOAT}, {shape: [1, 1], dtype: FLOAT}]
  result: {out: [[9.539392], [13.92839]]}
errata:
  out: One note gives each member one element, and the next as many as its input. The error table has one.
earlier:
  "9.0": {params: {out: {strided: true}}}
  "8.5":
    let: {has_three_norms: 'false'}
    rules: {x-at-most-256: null}
    products: [950, a2]
