format: 1
op: aclnnCat
extends: joining
page: ops-math/conversion/concat_d/docs/aclnnCat.md
header: aclnn_cat.h
products: [950, a3, a2, 310p, 910]
params:
  tensors:
    in: tensor_list
    dtypes:
      [FLOAT, FLOAT16, INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64, BOOL, DOUBLE, COMPLEX64,
       BF16, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0, FLOAT4_E1M2, FLOAT4_E2M1]
    except:
      310p 910: [BF16]
      a3 a2:
        [UINT16, UINT32, UINT64, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0, FLOAT4_E1M2, FLOAT4_E2M1]
    unclear: {950 310p 910: [FLOAT4_E1M2, FLOAT4_E2M1]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  out:
    out: tensor
    like: tensors
    strided: false
    shape: replaced(first.shape, dim, sum(t.shape[dim] for t in tensors))
let:
  has_8_bits: any(t.dtype in [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0] for t in tensors)
  has_4_bits: any(t.dtype in [FLOAT4_E1M2, FLOAT4_E2M1] for t in tensors)
rules:
  tensors-promote: {when: len(tensors) > 0 and (has_4_bits or not has_8_bits)}
  float8-unmixed:
    holds: same(member_dtypes(tensors))
    when: has_8_bits
    products: [950, 310p, 910]
    says: an 8-bit float meets no other dtype, which no table promotes and the page forbids of FLOAT4 alone
    witness: {tensors: "[[2, 2]] * 2", tensors.dtype: "[FLOAT8_E5M2, FLOAT]", dim: 0, out.dtype: FLOAT}
  dim-in-range: {holds: "in_range(dim, max(t.rank for t in tensors))", says: "dim lies in [-rank, rank - 1]"}
  other-axes-agree:
    holds: same([t.rank for t in tensors]) and same([removed(t.shape, dim) for t in tensors])
    says: the tensors have the same shape but for dim
errors:
  161001: ["*-null"]
  161002: [tensors-dtype, tensors-format, tensors-promote, out-castable, other-axes-agree, dim-in-range]
draw:
  dim: axis(lead.rank)
sample: shape.sample_cat(base, dim, lead.dtype)
independent: other_axes(out, dim)
aten: cat.default(tensors, dim)
oracle: shape.cat(tensors, dim, common, out.dtype)
example:
  args:
    tensors:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    dim: 0
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
errata:
  tensors: The page does not say how two FLOAT4 elements share a byte, so those dtypes are open.
earlier:
  "9.0":
    params: {tensors out: {lacks: {950 310p 910: [FLOAT4_E1M2, FLOAT4_E2M1]}}}
    let: {most_tensors: 511 if dim == 0 else 32}
    sample: shape.sample_cat(base, dim, lead.dtype, most_tensors)
    rules:
      few-tensors:
        holds: len(tensors) <= most_tensors
        says: the list has at most 32 tensors, or 511 if dim is 0
        witness: {tensors: "[[2, 2]] * 33", tensors.dtype: "[FLOAT] * 33", dim: 1}
  "8.5":
    products: [950, a3, a2]
    params: {tensors out: {lacks: {950: [FLOAT8_E4M3FN, FLOAT8_E5M2, FLOAT8_E8M0, HIFLOAT8]}}}
    let: {most_tensors: 32}
    rules: {few-tensors: {says: the list has at most 32 tensors}, float8-unmixed: null}
