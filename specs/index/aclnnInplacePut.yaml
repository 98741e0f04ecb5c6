format: 1
op: aclnnInplacePut
extends: aclnn
page: ops-nn/index/scatter_nd_update/docs/aclnnInplacePut.md
header: aclnn_put.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64, COMPLEX128]
    except: {310p 910: [BF16, COMPLEX64, COMPLEX128]}
    strided: true
    dims: [elements...]
    values: {summed: meeting}
  index:
    in: tensor
    dtypes: [INT32, INT64]
    strided: true
    dims: [indices...]
    values: {index_below: selfRef.numel, unique_over: null if accumulate else range(index.rank)}
  source: {in: tensor, like: selfRef, dtype: selfRef.dtype, values: {summed: meeting}}
  accumulate: {in: bool}
let:
  # An element of selfRef, and about as many updates as may meet it.
  meeting: 3 + 2 * index.numel // max(selfRef.numel, 1) if accumulate else null
rules:
  source-for-each-index: {holds: source.numel == index.numel, says: source has as many elements as index}
  places-to-name:
    holds: selfRef.numel > 0
    when: index.numel > 0
    says: selfRef has an element for index to name
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, index-dtype, source-same-dtype, source-for-each-index, places-to-name]
draw:
  index: >-
    [] if chance(0.05)
    else [between(1, 2) for _ in range(pick([0, 0, 1, 2, between(0, 7)]))] + [resized(ceil_div(selfRef.numel,
    4))]
  source: pick([index.shape, index.shape, index.shape[::-1], [index.numel]])
aten: put_(selfRef, index, source, accumulate)
oracle: scatter.put(selfRef, index, source, accumulate)
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 0, 0, 0, 0, 0, 0, 0]}
    index: {shape: [4, 2], dtype: INT64, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    source: {shape: [4, 2], dtype: FLOAT, data: [10, 10, 10, 10, 10, 10, 10, 10]}
    accumulate: false
  result: {selfRef: [10, 10, 10, 10, 10, 10, 10, 10]}
errata:
  example: It passes floats in tensors that it calls INT32. They are FLOAT here.
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      sums-as-listed:
        holds: selfRef.dtype != BF16 and selfRef.contiguous
        when: accumulate
        says: with accumulate, selfRef is contiguous and not BF16, which the page lists only without it
        witness: {selfRef.dtype: BF16, accumulate: true}
    compared: [sums-as-listed]
