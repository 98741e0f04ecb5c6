# An RMS norm of `x` that ends in quantisation. The operator gives `norm`: x1, x2, gamma, beta and epsilon.
format: 1
extends: aclnn
params:
  x: {values: {averaged: gamma.numel}}
let:
  kept: x.rank - gamma.rank
rules:
  x-ends-in-gamma: {holds: "kept >= 0 and x.shape[kept:] == gamma.shape", says: gamma has the last axes of x}
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
dims:
  rows: prod(x.shape[:kept])
  reduced: gamma.numel
draw:
  gamma: "x.shape[-1:]"
  epsilon: pick([1e-6, 1e-6, 1e-5, 1e-12, 1e-3, 0.1, 2])
faults:
  squares-miss-last-tile: tail
  mean-counts-padding: tail
  epsilon-outside-root: precision
  epsilon-fixed: dispatch
  weight-of-first-tile: buffer-budget
  channels-of-first-tile: buffer-budget
  codes-truncated: precision
  codes-truncated-in-tail: tail
with:
  x2:
    params:
      x2: {values: {averaged: gamma.numel}}
    faults:
      first-input-normalised: dispatch
      sum-not-saved: dispatch
      last-row-not-added: tail
  betaOptional:
    draw:
      betaOptional: gamma.shape if chance(0.6) else null
    faults: &beta
      beta-left-out: dispatch
      beta-misses-last-tile: tail
      beta-before-gamma: precision
  beta:
    faults: *beta
  # Given scales, for one set of codes or two.
  scales1:
    let:
      scales: "[scales1, scales2Optional]"
      zero_points: "[zeroPoints1Optional, zeroPoints2Optional]"
      given_zero_points: "[one for one in zero_points if one is not null]"
      # The dtypes of the scales and of the zero points that go with that of x.
      pairings: >-
        [[FLOAT, FLOAT]] if x.dtype == FLOAT else [[FLOAT, INT32], [FLOAT, FLOAT], [x.dtype, x.dtype]]
        if product == '950' else [[BF16, BF16]] if x.dtype == BF16 else [[FLOAT, INT32]]
    rules:
      dtypes-go-together:
        holds: >-
          any(scales1.dtype == pair[0] and all(one.dtype == pair[1] for one in given_zero_points)
          for pair in pairings)
        says: the dtypes of x, the scales and the zero points are a row of the product's table
      axis-in-range: {holds: "in_range(axis, x.rank)", says: x has the axis}
      axis-is-last: {holds: axis == -1, says: "axis is -1, and any other has no effect"}
      only-divides: {holds: divMode, products: [a3, a2, 310p], says: divMode is true}
      rows-fill-a-block:
        holds: gamma.numel >= 32
        products: [310p]
        says: the normalised axes of every tensor hold 32 bytes or more
      axes-fit-int32:
        holds: all(n <= 2147483647 for n in x.shape)
        says: no axis is longer than 2^31 - 1
        witness: {x: "[2147483648, 0] if product != '310p' else [0, 2147483648, 32]", gamma: "x.shape[-1:]"}
    compared: [axis-is-last, only-divides]
    draw:
      sizes: shape(lead.rank)
      x: replaced(sizes, -1, sizes[-1] + 32 * (product == '310p' and sizes[-1] < 32))
      gamma: "x.shape[-pick([1, 1, between(1, x.rank)]):]"
      pairing: pick(pairings)
      scales1.dtype: pairing[0]
      zeroPoints1Optional.dtype: pairing[1]
      zeroPoints2Optional.dtype: pairing[1]
      scales2Optional: scales1.shape if chance(0.6) else null
      zeroPoints1Optional: scales1.shape if chance(0.7) else null
      zeroPoints2Optional: scales1.shape if scales2Optional is not null and chance(0.7) else null
      axis: "-1"
      divMode: product != '950' or chance(0.5)
    data: quantised_data.static_norm(gamma, scales, zero_points, divMode, y1Out.dtype)
    faults:
      codes-not-saturated: special-values
      codes-lack-the-lowest: special-values
      offset-of-first-channel: specialised-path
      offset-after-rounding: precision
      div-mode-ignored: dispatch
      second-output-takes-first-scale: stale-state
      second-output-takes-first-zero-point: stale-state
    allows:
      div-mode-ignored: {says: divMode is always true, products: [a3, a2, 310p]}
  rmsNormOut:
    faults:
      norm-saved-with-beta: dispatch
  # A scale for each row.
  scaleOut:
    faults: &by-row
      squares-in-16-bits: precision
      maximum-without-abs: special-values
      maximum-misses-tail: tail
      maximum-of-last-tile: buffer-budget
      last-block-takes-previous-scale: stale-state
      scales-stored-a-place-late: tail
      scale-for-one-more-code: precision
      smoothing-in-16-bits: precision
  scale1Out:
    faults: *by-row
  # A power of two for each 32 elements.
  mxscaleOut:
    let:
      is_fp4: dstType in [40, 41]
      rounding: roundMode or 'rint'
      scale_shape: "x.shape[:-1] + [ceil_div(x.shape[-1], 64), 2]"
      rstd_shape: "x.shape[:-1] + [1]"
      row_axes: other_axes(x, -1)
    rules:
      gamma-as-x-or-float: {holds: "gamma.dtype in [x.dtype, FLOAT]", says: "gamma has x's dtype, or FLOAT"}
      y-has-dst-type: {holds: dstType == dtype_code(yOut), says: dstType is the dtype of yOut}
      mode-suits-dst-type: {holds: is_fp4 or rounding == 'rint', says: FLOAT8 is rounded only by rint}
      algorithm-suits-dst-type: {holds: not is_fp4 or scaleAlg == 0, says: "for FLOAT4, scaleAlg is 0"}
      fp4-in-pairs:
        holds: x.shape[-1] % 2 == 0
        when: is_fp4
        says: for FLOAT4, the last axis of x is even
        witness: {x: "[4, 33]", yOut.dtype: FLOAT4_E2M1}
      rstd-if-asked:
        holds: rstdOut is not null or not outputRstd
        says: with outputRstd, rstdOut is given
      rstd-for-each-row:
        holds: rstdOut is null or rstdOut.shape == rstd_shape
        when: outputRstd
        says: with outputRstd, rstdOut has the shape of x with a last axis of 1
    draw:
      sizes: shape(lead.rank)
      dstType: dtype_code(dtype_of('yOut'))
      # A short row often gains whole blocks.
      columns: sizes[-1] + 32 * pick([0, 0, 1, 2, 3]) * (0 < sizes[-1] <= 40)
      x: replaced(sizes, -1, columns + columns % 2 * is_fp4)
      gamma.dtype: pick([x.dtype, FLOAT])
      beta: gamma.shape if chance(0.6) else null
      roundMode: maybe(pick(['rint', 'floor', 'round']) if is_fp4 else 'rint')
      scaleAlg: 0 if is_fp4 else pick([0, 1])
      # Where it is not asked for, torch_npu passes an empty one.
      rstdOut: rstd_shape if outputRstd else pick([null, [0], rstd_shape])
    data: quantised_data.ties_in_beta(gamma, beta)
    faults:
      saves-root: dispatch
      squares-in-16-bits: precision
      codes-tie-the-other-way: precision
      codes-ignore-round-mode: dispatch
      codes-not-saturated: special-values
      codes-nibbles-swapped: dispatch
      maximum-without-abs: special-values
      short-block-keeps-stale-values: tail
      last-block-takes-previous-scale: stale-state
      scales-stored-a-place-late: tail
      mx-exponent-one-high: precision
      mx-exponent-one-low: precision
      mx-power-of-two-rounded-up: special-values
      mx-algorithm-ignored: dispatch
      mx-padded-with-one: tail
      spoilt-block-not-marked: special-values
