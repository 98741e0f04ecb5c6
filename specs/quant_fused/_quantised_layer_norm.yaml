# A norm that takes out a mean over `reduced_size` elements of `source`, and ends in quantisation.
format: 1
extends: aclnn
dims:
  rows: source.numel // max(reduced_size, 1)
  reduced: reduced_size
faults:
  mean-misses-last-tile: tail
  mean-counts-padding: tail
  variance-unbiased: precision
  epsilon-outside-root: precision
  epsilon-fixed: dispatch
  beta-left-out: dispatch
  codes-truncated: precision
  codes-truncated-in-tail: tail
allows:
  "nan-*": {says: "the page gives NaN no code, and does not say whether a maximum passes over it"}
with:
  epsilon:
    rules:
      epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
    draw:
      epsilon: pick([1e-5, 1e-5, 1e-6, 1e-12, 1e-3, 0.1, 2])
    faults:
      channels-of-first-tile: buffer-budget
  # Of a sum, for one set of codes or two.
  scales1Optional:
    params:
      x1: {values: {averaged: gamma.numel}}
      x2: {values: {averaged: gamma.numel}}
      scales1Optional: {values: {nonzero: true}}
      scales2Optional: {values: {nonzero: true}}
    let:
      source: x1
      reduced_size: gamma.numel
      is_static: quantMode == 'static'
      norm: "[x1, x2, gamma, beta, biasOptional, axes, epsilon]"
      scales: "[scales1Optional, scales2Optional]"
      zero_points: "[zeroPoints1Optional, zeroPoints2Optional]"
      given: "[one is not null for one in scales + zero_points]"
      factors: "[one for one in scales + zero_points if one is not null]"
      combinations: >-
        [[true, second, shifted, second and shifted] for second in [true, false] for shifted in [true, false]]
        if is_static else [[first, second, false, false] for first, second in [[true, true], [true, false],
        [false, false]]]
      row_shape: x1.shape[:-1]
    rules:
      inputs-go-together:
        holds: given in combinations
        says: >-
          the second scales come with the first, which static needs, and only static has zero points, for all
          its scales
      dtypes-go-together:
        holds: >-
          (is_static or x1.dtype != FLOAT) and same([one.dtype for one in factors]) and all(one.dtype ==
          x1.dtype or (is_static and one.dtype == FLOAT) for one in factors)
        says: >-
          scales and zero points all have the dtype of x1, or in static all FLOAT, and a FLOAT x1 is static
      bias-fits:
        holds: "biasOptional is null or biasOptional.shape in [gamma.shape, x1.shape]"
        says: biasOptional has the shape of gamma or of x1
      dynamic-has-rows:
        holds: is_static or x1.rank > 1
        products: [950]
        says: "in the dynamic mode, x1 has two axes or more"
        witness: {x1: "[16]", x1.dtype: FLOAT16, quantMode: "'dynamic'"}
      second-codes-shaped-as-x:
        holds: "y2Out.shape == x1.shape or not given[1]"
        products: [950]
        says: "where it is used, y2Out has the shape of x1"
      scale-for-each-row:
        holds: >-
          is_static or (outScales1Out.shape == row_shape and (outScales2Out.shape == row_shape or not
          given[1]))
        products: [950]
        says: scales that are used have the shape of x1 without its last axis
      unused-outputs-shaped:
        holds: "y2Out.shape == x1.shape and outScales1Out.shape == outScales2Out.shape == row_shape"
        says: outputs have their shapes also where they have no content
    compared: [unused-outputs-shaped]
    draw:
      quantMode: >-
        'dynamic' if product == '950' and lead.dtype != FLOAT and lead.rank > 1 and chance(0.5) else 'static'
      present: pick([one for one in combinations if product == '950' or not one[1]])
      factor_dtype: pick([x1.dtype, FLOAT]) if is_static and product == '950' else x1.dtype
      scales1Optional: factor_shape if present[0] else null
      scales2Optional: factor_shape if present[1] else null
      zeroPoints1Optional: factor_shape if present[2] else null
      zeroPoints2Optional: factor_shape if present[3] else null
      scales1Optional.dtype: factor_dtype
      scales2Optional.dtype: factor_dtype
      zeroPoints1Optional.dtype: factor_dtype
      zeroPoints2Optional.dtype: factor_dtype
      y2Out: x1.shape
      outScales1Out: row_shape
      outScales2Out: row_shape
    data: quantised_layer_norm.sum_data(gamma, scales, zero_points, is_static, divMode)
    faults:
      bias-left-out: dispatch
      bias-of-first-row: specialised-path
      sum-not-saved: dispatch
      codes-not-saturated: special-values
      codes-lack-the-lowest: special-values
      offset-after-rounding: precision
      offset-of-first-channel: specialised-path
      div-mode-ignored: dispatch
      second-output-takes-first-scale: stale-state
      second-output-takes-first-zero-point: stale-state
      smoothing-in-16-bits: precision
      maximum-without-abs: special-values
      maximum-of-last-tile: buffer-budget
      scales-stored-a-place-late: tail
      scale-for-one-more-code: precision
