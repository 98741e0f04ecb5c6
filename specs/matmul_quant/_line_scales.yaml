# A quantised product with at most one scale for a row or column. The operator lists its `combinations` of dtypes
# as [x1, x2, row scale, column scale, bias, out], and says which parameters these are.
format: 1
extends: aclnn
let:
  packed: "[UINT64, INT64]"
  nibbles: "[INT4, INT32]"
  row_scale: "null"
  result_offset: "null"
  flips1: false
  flips2: false
  # The shapes in codes, of which a word holds eight.
  shape1: "replaced(x1.shape, -1, x1.shape[-1] * 8) if x1.dtype == INT32 else x1.shape"
  shape2: "replaced(x2.shape, -1, x2.shape[-1] * 8) if x2.dtype == INT32 else x2.shape"
  m_axis: -1 if flips1 else -2
  n_axis: -2 if flips2 else -1
  m: shape1[m_axis]
  k: shape1[-3 - m_axis]
  n: shape2[n_axis]
  batch: "broadcast(x1.shape[:-2], x2.shape[:-2])"
  n_axis_of_out: "-1 if x2.dtype != INT32 else []"
  words_lie_plainly: all(t.contiguous for t in [x1, x2] if t.dtype == INT32)
  dtypes: "[null if t == null else t.dtype for t in [x1, x2, row_scale, column_scale, addend, out]]"
  is_listed: any(all(dtype in cell for dtype, cell in zip(dtypes, row)) for row in combinations)
  has_elements: all(t == null or t.numel > 0 for t in [x1, x2, row_scale, column_scale, result_offset, addend, out])
  long_axis_allowed: false
  arguments: >-
    ['K-C', x1, x2, row_scale, column_scale, null, result_offset, null, addend, flips1, flips2, out,
     [addend != null and addend.dtype == INT32]]
rules:
  not-empty: {holds: has_elements, says: no tensor is empty}
  same-depth: {holds: "k == shape2[-3 - n_axis]", when: words_lie_plainly, says: x1 and x2 agree on k}
  batches-broadcast: {holds: "broadcasts(x1.shape[:-2], x2.shape[:-2])", says: the batches of x1 and x2 broadcast}
dims:
  batch: prod(batch)
  m: m
  k: k
  n: n
faults:
  column-scales-restart: tail
  last-column-scale-from-neighbour: tail
  inner-bias-after-scale: precision
  bias-in-every-tile: tail
  tile-sums-in-16-bits: integer-width
  depth-tail-lost: tail
with:
  transposeX1:
    let: {flips1: transposeX1, flips2: transposeX2}
  scale: &with_int4
    rules:
      dtypes-go-together: {holds: is_listed, says: the dtypes are those of a row in the table for this product}
      scale-shape: {holds: "column_scale.shape in [[1], [n]]", says: "the scale of x2 has one element, or one for each column"}
      bias-shape:
        holds: addend.shape == [n] or (len(batch) == 1 and addend.shape == [batch[0], 1, n])
        when: addend != null
        says: the bias has one element for each column, and for each matrix too if there is one batch axis
      x1-contiguous: {holds: x1.contiguous or is_transposed(x1), says: x1 is contiguous or transposed}
      x2-contiguous:
        holds: x2.contiguous or (is_transposed(x2) and (x2.format == ND or tiles_may_be_a_view))
        says: x2 is contiguous or transposed, and in FRACTAL_NZ the latter only where no flag can say so
      int4-layout:
        holds: >-
          x1.contiguous and not flips1 and x2.rank == 2 and x2.format == int4_format and words_lie_plainly
          and (addend == null or addend.rank == 1)
        when: x1.dtype in nibbles or x2.dtype in nibbles
        products: [950, a3, a2]
        says: with INT4, x1 is not transposed, x2 is one matrix in the format for INT4, and the bias has one axis
        witness: {x1: "[2, 2, 16]", x2: "[2, 16, 16]", x1.dtype: INT4, x2.dtype: INT4}
      nibbles-fill-bytes:
        holds: all(t.shape[-1] % 2 == 0 and (t.contiguous or t.shape[-2] % 2 == 0) for t in [x1, x2] if t.dtype == INT4)
        products: [950, a3, a2]
        says: the inner axis of an INT4 operand is even
      last-axes-fit:
        holds: "max(shape1[-1], shape2[-1]) <= 65535 or long_axis_allowed"
        products: [a3, a2, 310p]
        says: no last axis passes 65,535
        witness: {x1: "[1, 65536]", x1.strides: "null", x2: "[65536, 2]", x2.strides: "null"}
    faults:
      scales-in-bfloat16: precision
      outer-bias-before-scale: precision
      bias-of-first-batch: specialised-path
      nibbles-unsigned: dispatch
  fusedOpType: *with_int4
