format: 1
op: aclnnCumprod
extends: running_product
page: ops-math/math/cumprod/docs/aclnnCumprod&aclnnInplaceCumprod.md
header: aclnn_cumprod.h
products: [a3, a2]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64]
    unclear: {a3 a2: [COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
  dim: {in: scalar, dtypes: [INT32]}
  dtype:
    in: dtype
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64,
      UNDEFINED]
    unclear: {a3 a2: [COMPLEX64, COMPLEX128]}
  out: {out: tensor, like: input, dtype: computed, shape: input.shape}
let:
  computed: input.dtype if dtype == 'UNDEFINED' else dtype
rules:
  dim-in-range: {holds: "in_range(dim.value, input.rank)", says: "dim lies in [-rank, rank - 1]"}
  conversion-settled:
    holds: castable(input, computed) and not cast_disputed(input, computed)
    says: input is not converted from float to integer
errors:
  161001: [input-null, dim-null]
  161002: [input-dtype, dim-dtype, input-format, dim-in-range, out-shape]
draw:
  dtype: >-
    pick([input.dtype, 'UNDEFINED']) if chance(0.8)
    else pick([FLOAT, FLOAT16, BF16, DOUBLE] + ([] if is_float(input) else [INT64, INT64, INT32]))
independent: other_axes(input, along)
aten: {call: "cumprod(input, dim.value)", when: computed == input.dtype}
oracle: accumulate.running_product(input, dim.value, computed)
example:
  args:
    input: {shape: [3], dtype: INT64, data: [1, 2, 3]}
    dim: {value: 0, dtype: INT32}
    dtype: INT64
    out: {shape: [3], dtype: INT64}
  result: {out: [1, 2, 6]}
errata:
  input: The header lists the complex dtypes too, which are open.
