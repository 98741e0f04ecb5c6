# A product of 16-bit floats with a quantised weight.
format: 1
extends: aclnn
params:
  x: {dims: [m, k], values: {summed: "x.shape[-1]", min: -8, max: 8}}
  weight: {values: {min: -128, max: 127}}
  antiquantScale: {values: {min: 2**-6 if is_mx else -2, max: 2, finite: true}}
  antiquantOffsetOptional: {values: {min: -16, max: 16, finite: true}}
let:
  m: x.shape[-2]
  k: x.shape[-1]
  # A word holds eight codes along the axis that is last in memory.
  in_words: weight.dtype in [INT32, FLOAT]
  words_along_k: in_words and is_transposed(weight)
  words_along_n: in_words and not is_transposed(weight)
  depth: "weight.shape[-2] * (8 if words_along_k else 1)"
  n: "weight.shape[-1] * (8 if words_along_n else 1)"
  group: antiquantGroupSize
  scale: antiquantScale
  offset: antiquantOffsetOptional
  bias: biasOptional
  is_mx: weight.dtype in [FLOAT4_E2M1, FLOAT]
  is_float8: weight.dtype in [FLOAT8_E4M3FN, HIFLOAT8]
  is_int4: weight.dtype in [INT4, INT32]
  float4_groups: false  # a FLOAT4 weight has groups whose scales have the dtype of x
  packs_scales: scale.dtype in [UINT64, INT64]
  weight_is_k_by_n: not in_words and (weight.format != FRACTAL_NZ or product != '310p')
  per_tensor: group == 0 and scale.shape in [[1], [1, 1]]
  per_channel: group == 0 and (scale.shape == [n] or (scale.shape == [1, n] and product != '310p'))
  per_group: group > 0 and scale.shape == [ceil_div(k, group), n]
  scales_lie_as_weight: >-
    all(is_transposed(t) == is_transposed(weight) for t in [scale, offset]
        if t != null and t.rank == 2 and min(t.shape + weight.shape) > 1)
  arguments: "[x, weight, scale, offset, quantScaleOptional, quantOffsetOptional, bias, group]"
  n_axis_of_y: "[] if words_along_n else -1"
rules:
  # Shapes
  same-depth: {holds: k == depth, when: weight_is_k_by_n, says: x and weight agree on k}
  not-empty: {holds: x.numel > 0 and weight.numel > 0, says: neither x nor weight is empty}
  sizes-fit:
    holds: max(k, n) <= 65535 and m <= (65535 if is_transposed(x) else 2**31 - 1)
    products: [a3, a2, 310p]
    says: k and n are below 2^16, and so is m if x is transposed; else it is below 2^31
    witness: {x: "[2, 65536]", weight: "[65536, 2]"}
  sizes-fit-clearly:
    holds: max(k, n) <= 65535 and m < 2**31
    products: [950]
    says: k and n are within the error table's limit, which the constraints for 950 lift
  scale-shape:
    holds: per_tensor or per_channel or per_group
    says: antiquantScale has one element, one for each column, or one for each group and column
  group-size:
    holds: group == 32 if is_mx else group == 0 or (32 <= group < k and group % 32 == 0)
    when: not float4_groups
    says: antiquantGroupSize is 32 for MX, and else 0 or a multiple of 32 below k
  bias-shape:
    holds: bias.shape in [[n], [1, n]]
    when: bias != null and weight_is_k_by_n and (product != '310p' or max(x.rank, weight.rank, bias.rank) == 2)
    says: the bias has one element for each column
  nibbles-fill-bytes:
    holds: (k if is_transposed(weight) else n) % 2 == 0 and (n % 2 == 0 or product != '950')
    when: weight.dtype in [INT4, FLOAT4_E2M1]
    products: [950, a3, a2]
    says: the inner axis of a 4-bit weight is even, and on 950 so is its last
    witness: {weight.dtype: INT4, x: "[2, 3]", weight: "[3, 3]", weight.strides: "[3, 1]"}
  words-fit:
    holds: >-
      k == depth and (bias == null or bias.shape in [[n], [1, n]]) and (n % 8 == 0 or product != '950')
      and weight.numel != 1
    when: in_words
    products: [950, a3, a2]
    says: >-
      counted in codes, a weight in words agrees with x and the bias, and on 950 its n is a multiple of 8. It is
      not a single word, which may lie along either axis
    witness: {weight.dtype: INT32, biasOptional: "[n + 1]"}

  # Views
  x-contiguous:
    holds: x.contiguous or (is_transposed(x) and product != '950')
    says: x is contiguous or, but for 950, transposed
  weight-contiguous: {holds: weight.contiguous or is_transposed(weight), says: weight is contiguous or transposed}
  antiquantScale-contiguous:
    holds: scale.contiguous or is_transposed(scale)
    says: antiquantScale is contiguous or transposed
  antiquantOffsetOptional-contiguous:
    holds: offset == null or offset.contiguous or is_transposed(offset)
    says: antiquantOffsetOptional is contiguous or transposed
  quantScaleOptional-contiguous:
    holds: all(t == null or t.contiguous for t in [quantScaleOptional, quantOffsetOptional])
    says: quantScaleOptional and quantOffsetOptional are contiguous
    witness: {quantScaleOptional: "[n]", quantScaleOptional.strides: "[2]", quantScaleOptional.dtype: UINT64}
  scales-lie-as-weight:
    holds: scales_lie_as_weight
    products: [950]
    says: the scales and offsets of groups are transposed if weight is, and only then
    witness: &crossed
      {x: "[2, 64]", x.strides: "[64, 1]", weight: "[64, 4]", weight.strides: "[1, 64]", antiquantGroupSize: 32,
       antiquantScale: "[2, 4]", antiquantScale.strides: "[4, 1]", antiquantOffsetOptional: "null", biasOptional: "null"}
  scales-lie-plainly:
    holds: scales_lie_as_weight
    products: [a3, a2, 310p]
    says: the scales and offsets of groups lie as weight does, which the page settles for 950 alone
    witness: *crossed
  tiled-weight-mode:
    holds: >-
      min(k, n) > 1 and quantScaleOptional == null
      and (per_channel and (weight.dtype == INT8 or is_transposed(weight))
           or per_group and is_int4 and weight.contiguous and x.contiguous
           and group in [64, 128] and k % group == 0 and n % 64 == 0)
    when: weight.format == FRACTAL_NZ
    products: [a3, a2]
    says: a FRACTAL_NZ weight is used in one of the three listed ways

  # Dtypes that go together
  scale-as-x:
    holds: >-
      (float4_groups or scale.dtype == (FLOAT8_E8M0 if is_mx else x.dtype))
      and (offset == null or offset.dtype == x.dtype)
    when: not packs_scales
    says: the scale and offset have the dtype of x, or the scale is FLOAT8_E8M0 for MX
  packed-scale-mode:
    holds: >-
      x.dtype == FLOAT16 and x.contiguous and weight.dtype == INT8 and weight.format == ND and is_transposed(weight)
      and per_channel and quantScaleOptional == null and (offset == null or offset.dtype == INT32)
      and m <= 96 and k % 64 == 0 and n % 64 == 0
    when: packs_scales
    products: [a3, a2]
    says: >-
      scales in 64-bit integers are those of the columns of a transposed INT8 weight in ND, beside a plain
      FLOAT16 x of at most 96 rows. Any offset is INT32, y is not quantised, and k and n are multiples of 64
  bias-follows-x:
    holds: >-
      bias.dtype == x.dtype and (x.dtype == FLOAT16 or product == '950')
      or [x.dtype, bias.dtype] == [BF16, FLOAT] and not (is_mx or is_float8)
    when: bias != null
    says: the bias has a dtype that is listed beside those of x and weight
  y-as-x:
    holds: y.dtype == (x.dtype if quantScaleOptional == null else INT8)
    says: y is INT8 if there is a quantScaleOptional, and else has the dtype of x
  float-weight-mode:
    holds: offset == null and (is_mx or per_channel)
    when: is_mx or is_float8
    products: [950]
    says: a floating weight has no offset, and one of 8 bits is scaled by column
    witness: {weight.dtype: FLOAT4_E2M1, antiquantOffsetOptional: scale.shape}

  # Quantised results
  result-not-quantised:
    holds: quantScaleOptional == null
    products: [950, 310p]
    says: quantScaleOptional, which is reserved, is null
    witness: {quantScaleOptional: "[n]", quantScaleOptional.dtype: UINT64, y.dtype: INT8}
  quant-scale-shape:
    holds: quantScaleOptional.shape in [[1], [1, 1], [n], [1, n]]
    when: quantScaleOptional != null
    products: [a3, a2]
    says: quantScaleOptional has one element, or one for each column
    witness: {quantScaleOptional: "[n + 1]", quantOffsetOptional: "null", y.dtype: INT8}
  quant-offset-needs-scale:
    holds: quantOffsetOptional == null or quantScaleOptional != null
    says: quantOffsetOptional comes with quantScaleOptional
    witness: {quantScaleOptional: "null", quantOffsetOptional: "[n]", quantOffsetOptional.dtype: FLOAT, y.dtype: x.dtype}
  quant-offset-shape:
    holds: quantOffsetOptional.shape == quantScaleOptional.shape
    when: null not in [quantScaleOptional, quantOffsetOptional]
    says: quantOffsetOptional has the shape of quantScaleOptional
    witness:
      {quantScaleOptional: "[n]", quantScaleOptional.dtype: UINT64, quantOffsetOptional: "[n + 1]",
       quantOffsetOptional.dtype: FLOAT, y.dtype: INT8}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
dims: {n: n}
sample: weight_quant_sample.sample(lead.dtype, lead.format, product)
data: weight_quant.data(arguments)
faults:
  column-scales-restart: tail
  last-column-scale-from-neighbour: tail
  group-scales-swapped: specialised-path
  group-scales-restart: buffer-budget
  last-group-scale-from-neighbour: tail
  last-group-lost: tail
  offset-sign-flipped: specialised-path
  offset-of-first-group: specialised-path
  outer-bias-before-scale: precision
  bias-in-every-tile: tail
  nibbles-unsigned: dispatch
  nibbles-swapped-in-words: dispatch
  tile-sums-in-16-bits: precision
  depth-tail-lost: tail
