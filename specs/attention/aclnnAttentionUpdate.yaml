format: 1
op: aclnnAttentionUpdate
extends: aclnn
page: ops-transformer/attention/attention_update/docs/aclnnAttentionUpdate.md
header: aclnn_attention_update.h
products: ["950", a3, a2]
params:
  lse: {in: tensor_list, dtypes: [FLOAT], rank: 1}
  localOut: {in: tensor_list, dtypes: [FLOAT, FLOAT16, BF16], rank: 2, dims: [rows, head_size]}
  updateType: {in: int64, choices: [0, 1]}
  out: {out: tensor, like: localOut, dtype: "localOut[0].dtype", shape: "localOut[0].shape"}
  lseOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "lse[0].shape"}
lead: localOut
let:
  most_parts: 16 if product == '950' else 128
rules:
  parts-within-limit:
    holds: 0 < len(lse) <= most_parts
    says: there are 1 to 128 parts, or to 16 on 950 and before 9.1
    witness: {parts: most_parts + 1}
  parts-alike:
    holds: >-
      same(member_shapes(localOut)) and member_shapes(lse) == [one.shape[:1] for one in localOut]
    says: all parts have one shape, and each has a logarithm for each row
  parts-of-one-dtype: {holds: same(member_dtypes(localOut)), says: all parts have one dtype}
  head-size:
    holds: 8 <= localOut[0].shape[1] <= 512 and localOut[0].shape[1] % 8 == 0
    says: headDim is a multiple of 8, from 8 to 512
    witness: {columns: "pick([4, 12, 520])"}
  logarithm-as-asked:
    holds: (lseOut is null) == (updateType == 0)
    when: updateType in [0, 1]
    says: lseOut is given if updateType is 1, and only then
errors:
  161001: [lse-null, localOut-null, out-null]
  161002:
    [lse-dtype, localOut-dtype, out-dtype, lse-format, localOut-format, out-format, updateType-choice,
     parts-within-limit, lse-rank, localOut-rank, out-rank, out-shape, parts-alike, head-size,
     logarithm-as-asked]
dims:
  parts: len(lse)
draw:
  parts: pick([2, 2, 3, between(1, 8), size(1, most_parts)])
  count: size()
  columns: ceil_div(size(1, 512), 8) * 8
  lse: "[[count] for one in range(parts)]"
  localOut: "[[count, columns] for one in range(parts)]"
  lseOut: "[count] if updateType == 1 else null"
data: attention_update.telling_logarithms(lse)
independent: [{"*": 0}]
kernel: attention_update.logarithms_kernel(lse, localOut)
faults:
  last-odd-part-dropped: tail
  only-16-parts: buffer-budget
  maximum-not-taken-off: special-values
  shares-in-16-bits: precision
  log-sum-exp-without-maximum: precision
oracle: attention_update.by_logarithms(lse, localOut)
example:
  args:
    lse: [{shape: [256], dtype: FLOAT}, {shape: [256], dtype: FLOAT}]
    localOut: [{shape: [256, 128], dtype: FLOAT}, {shape: [256, 128], dtype: FLOAT}]
    updateType: 0
    out: {shape: [256, 128], dtype: FLOAT}
    lseOut: null
  result: {}  # the page prints none, and its data is all ones, which tell nothing
earlier:
  "9.0":
    let: {most_parts: "16"}
    faults: {only-16-parts: null}
  "8.5": {page: null}
