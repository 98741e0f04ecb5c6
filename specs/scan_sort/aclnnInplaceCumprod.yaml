format: 1
op: aclnnInplaceCumprod
extends: running_product
page: ops-math/math/cumprod/docs/aclnnCumprod&aclnnInplaceCumprod.md
header: aclnn_cumprod.h
products: [a3, a2]
params:
  input:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64]
    unclear: {a3 a2: [COMPLEX64, COMPLEX128]}
    rank: [0, 8]
    strided: true
  dim: {in: scalar, dtypes: [INT32]}
rules:
  dim-as-the-table-says:
    holds: abs(dim.value) <= max(input.rank, 1)
    says: "dim lies in [-rank, rank]"
  dim-in-range: {holds: "in_range(dim.value, input.rank)", says: dim names an axis}
  not-empty: {holds: input.numel > 0, says: input is not empty}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", dim-as-the-table-says]
independent: other_axes(input, along)
aten: cumprod_(input, dim.value)
oracle: accumulate.running_product(input, dim.value, input.dtype)
example:
  args:
    input: {shape: [3], dtype: INT64, data: [1, 2, 3]}
    dim: {value: 0, dtype: INT32}
  result: {input: [1, 2, 6]}
errata:
  input: The header lists the complex dtypes too, which are open.
  dim: Its range includes the rank, which names no axis. That is open.
