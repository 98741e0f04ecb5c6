# Finds a scale for each token, channel or tensor, as `mode` says, after smoothing.
format: 1
extends: aclnn
params:
  x: {dims: [rows..., columns]}
let:
  mode: "'pertoken'"
  smooths: product not in ['310p', '910']  # there smoothing and groups are reserved
  smoothing: smoothScalesOptional if smooths else null
  scale_shape: "[1] if mode == 'pertensor' else removed(x.shape, -2 if mode == 'perchannel' else -1)"
rules:
  int4-in-pairs:
    holds: x.shape[-1] % 2 == 0 and yOut.shape[-1] % 2 == 0
    when: yOut.dtype == INT4
    products: [950, a3, a2]
    says: the last axes of x and of an INT4 yOut are even
    witness: {x: "[3, 7]", yOut.dtype: INT4}
  int32-in-eights:
    holds: x.shape[-1] % 8 == 0
    when: yOut.dtype == INT32
    products: [950, a3, a2]
    says: beside an INT32 yOut, the last axis of x is a multiple of 8
    witness: {x: "[3, pick([9, 12, 15])]", yOut.dtype: INT32}
  int4-contiguous:
    holds: all(one is null or one.contiguous for one in tensors)
    when: yOut.dtype == INT4
    products: [950, a3, a2]
    says: beside an INT4 yOut, every tensor is contiguous
    witness: {x: "[3, 8]", x.strides: "[16, 2]", yOut.dtype: INT4}
  columns-in-32s:
    holds: x.shape[-1] % 32 == 0
    products: [310p, 910]
    says: the last axis of x is a multiple of 32
  executor-created: {untestable: the page names no call for which no executor can be made}
compared: [columns-in-32s]
draw:
  sizes: shape(lead.rank)
  step: >-
    32 if product in ['310p', '910'] else 8 if dtype_of('yOut') == INT32 else 2 if dtype_of('yOut') == INT4
    else 1
  x: replaced(sizes, -1, ceil_div(sizes[-1], step) * step)
  yOut: replaced(x.shape, -1, x.shape[-1] // 8) if dtype_of('yOut') == INT32 else x.shape
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-nibbles-swapped: dispatch
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
  channels-of-first-tile: buffer-budget
  smoothing-in-16-bits: precision
allows:
  nan-as-zero: {says: the page does not say whether a maximum passes over NaN}
  codes-nibbles-swapped: {says: it has only INT8, products: [310p, 910]}
  channels-of-first-tile: &reserved {says: smoothing is reserved, products: [310p, 910]}
  smoothing-in-16-bits: *reserved
with:
  groupIndexOptional:
    let:
      tensors: "[x, smoothScalesOptional, groupIndexOptional, yOut, scaleOut, offsetOut]"
      groups: groupIndexOptional if smooths else null
      tokens: prod(x.shape[:-1])
      smoothed_axis: "-2 if mode == 'perchannel' else -1"
    rules:
      y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
      groups-need-smoothing:
        holds: groupIndexOptional is null or smoothScalesOptional is not null
        says: groupIndexOptional comes only with smoothScalesOptional
        witness: {groupIndexOptional: "[1]", smoothScalesOptional: "null"}
      groupIndexOptional-format:
        holds: groupIndexOptional is null or groupIndexOptional.format == ND
        says: groupIndexOptional has the format ND
        witness: {groupIndexOptional: "[1]", groupIndexOptional.format: FRACTAL_NZ}
      at-most-1024-experts:
        holds: groupIndexOptional is null or groupIndexOptional.numel <= 1024
        says: there are at most 1,024 experts
        witness: {x: "[1025, 32]", groupIndexOptional: "[1025]"}
      some-expert:
        holds: groupIndexOptional is null or groupIndexOptional.numel > 0 or x.numel == 0
        says: the rows have an expert
        witness: {groupIndexOptional: "[0]"}
    dims:
      experts: groupIndexOptional.numel if groupIndexOptional is not null else null
    draw:
      expert_count: size(1, 1024)
      many_experts: expert_count > 9  # so the generator has aimed at them
      free: shape(lead.rank)
      drawn: >-
        replaced(free, -2, max(free[-2], ceil_div(expert_count, prod(free[:-2])))) if many_experts else free
      # A single element has no range, and so no codes.
      sizes: >-
        replaced(drawn, smoothed_axis, 2) if asymmetric and drawn[smoothed_axis] == 1 and chance(0.8) else
        drawn
      offsetOut: scale_shape if asymmetric else null
      dstType: dtype_code(dtype_of('yOut'))
      grouped: many_experts or (maybe(true) and maybe(true))  # every other call, and every plain one
      groupIndexOptional: "[min(expert_count, tokens)] if grouped and tokens and mode == 'pertoken' else null"
      smoothScalesOptional: >-
        [groupIndexOptional.numel, x.shape[-1]] if groupIndexOptional is not null
        else [x.shape[smoothed_axis]] if chance(0.6) else null
    data: quant_data.grouped(x, groupIndexOptional)
    faults:
      minimum-starts-at-zero: special-values
      offset-rounded-for-codes: precision
      smoothing-switches-a-row-late: tail
      smoothing-stops-at-empty-expert: degenerate-shape
      smoothing-of-expert-mod-256: integer-width
    allows:
      minimum-starts-at-zero: &symmetric {says: it is only symmetric, products: [310p, 910]}
      offset-rounded-for-codes: *symmetric
      smoothing-switches-a-row-late: *reserved
      smoothing-stops-at-empty-expert: *reserved
      smoothing-of-expert-mod-256: *reserved
  quantMode:
    let:
      mode: quantMode
    rules:
      groups-by-token:
        holds: groupIndexOptional is null or quantMode == 'pertoken'
        says: groupIndexOptional is null unless quantMode is pertoken
        witness: {groupIndexOptional: "[1]", quantMode: "'pertensor'"}
      experts-within-tokens:
        holds: groupIndexOptional is null or groupIndexOptional.numel <= tokens
        says: there are no more experts than tokens
        witness: {x: "[2, 8]", groupIndexOptional: "[3]", quantMode: "'pertoken'"}
      offset-if-asymmetric:
        holds: (offsetOut is null) == isSymmetrical
        says: offsetOut is null if isSymmetrical, and only then
    draw:
      quantMode: "'pertoken' if many_experts else pick(['pertoken', 'pertoken', 'pertensor', 'perchannel'])"
      asymmetric: not isSymmetrical
