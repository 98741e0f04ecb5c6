format: 1
op: aclnnSwigluGroupQuantGrad
extends: aclnn
page: ops-nn/activation/swiglu_group_quant_grad/docs/aclnnSwigluGroupQuantGrad.md
header: aclnn_swiglu_group_quant_grad.h
products: [950]
lead: gradY
params:
  gradY: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: [2, 8], dims: [rows..., columns]}
  x:
    in: tensor
    like: gradY
    dtype: gradY.dtype
    shape: "replaced(gradY.shape, -1, 2 * gradY.shape[-1])"
    values: {points: gate_points()}
  weightOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8]}
  yOriginOptional: {in: tensor, optional: true, like: gradY, dtype: gradY.dtype, shape: gradY.shape}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  clampLimit: {in: double}
  gradXOut: {out: tensor, like: gradY, dtype: gradY.dtype, shape: x.shape}
  gradWeightOutOptional: {out: tensor, optional: true, like: weightOptional, shape: weightOptional.shape}
let:
  inputs: "[gradY, x, weightOptional, yOriginOptional, groupIndexOptional]"
  leading: gradY.shape[:-1]
  weight_shapes: "[leading, leading + [1], [prod(leading)]]"
  is_weighted: weightOptional is not null
  hidden_sizes: "[512, 768, 1024, 1536, 1792, 2048, 2560, 4096]"
  row_axes: >-
    range(gradY.rank - 1) if groupIndexOptional is null and (not is_weighted or weightOptional.shape in
    weight_shapes[:2]) else []
rules:
  weight-for-each-row:
    holds: not is_weighted or weightOptional.numel == prod(leading)
    says: weightOptional has an element for each row
  weight-comes-with-its-gradient:
    holds: "same([one is null for one in [weightOptional, yOriginOptional, gradWeightOutOptional]])"
    says: "weightOptional, yOriginOptional and gradWeightOutOptional come together"
  limit-in-range: {holds: clampLimit == -1 or clampLimit > 0, says: clampLimit is -1 or above 0}
  hidden-size-listed:
    holds: "gradY.shape[-1] in hidden_sizes"
    says: the last axis of gradY is one of the page's eight sizes
    witness: {gradY: "[3, pick([8, 100, 640])]"}
  batch-in-range:
    holds: "1 <= gradY.shape[0] <= 31 and gradY.shape[1] <= 131072"
    when: gradY.rank == 3
    says: "of three axes, the first is from 1 to 31 and the second at most 131,072"
    witness: {gradY: "[32, 1, 512]"}
  some-group:
    holds: groupIndexOptional is null or groupIndexOptional.numel > 0
    says: groupIndexOptional is not empty
    witness: {groupIndexOptional: "[0]"}
compared: [hidden-size-listed, batch-in-range]
errors:
  161001: [gradY-null, x-null, gradXOut-null]
  161002: [gradY-dtype, x-dtype, weightOptional-dtype, yOriginOptional-dtype, groupIndexOptional-dtype,
    gradXOut-dtype, gradWeightOutOptional-dtype]
  561002: ["*-shape", weight-for-each-row, limit-in-range]
dims:
  groups: 1 if groupIndexOptional is null else groupIndexOptional.numel
draw:
  width: size(512, 4096)
  outer: "[pick([1, 1, 2]) for _ in range(lead.rank - 2)]"
  gradY: "outer + [size(), min([one for one in hidden_sizes if one >= width])]"
  weightOptional: pick(weight_shapes) if chance(0.6) else null
  yOriginOptional: gradY.shape if is_weighted else null
  gradWeightOutOptional: weightOptional.shape if is_weighted else null
  groupIndexOptional: "[size(1, 1024)] if chance(0.5) else null"
  clampLimit: pick([-1, -1, 7, 1, 0.5, 2.5])
data: quantised_data.swiglu_gradient(x, groupIndexOptional, clampLimit)
independent: {"*": row_axes}
oracle: quantised_activation.weighted_swiglu_gradient(inputs, clampLimit)
kernel: quantised_activation_kernel.weighted_swiglu_gradient(inputs, clampLimit)
faults:
  halves-swapped: dispatch
  last-tile-keeps-second-half: tail
  slope-without-second-term: precision
  weight-left-out: dispatch
  weight-gradient-weighted: dispatch
  sum-of-first-tile: buffer-budget
  mask-keeps-the-limit: special-values
  gate-limited-below: special-values
  rows-past-groups-not-zeroed: tail
  groups-read-as-ends: specialised-path
  later-groups-dropped: buffer-budget
allows:
  crash-on-one-element: {says: a row has 512 elements or more}
example:
  args:  # without the page's data
    gradY: &rows {shape: [512, 512], dtype: FLOAT16}
    x: {shape: [512, 1024], dtype: FLOAT16}
    weightOptional: {shape: [512], dtype: FLOAT}
    yOriginOptional: *rows
    groupIndexOptional: {shape: [256], dtype: INT64}
    clampLimit: 1
    gradXOut: {shape: [512, 1024], dtype: FLOAT16}
    gradWeightOutOptional: {shape: [512], dtype: FLOAT}
  result: {}
earlier:
  "9.1":
    let: {weight_shapes: '[leading + [1]]'}
    rules:
      weight-for-each-row:
        holds: not is_weighted or weightOptional.shape in weight_shapes
        says: weightOptional has the shape of gradY with a last axis of 1
    errors: {161002: ['*-format']}
    params: {gradY x weightOptional yOriginOptional gradXOut gradWeightOutOptional: {rank: [2, 3]}}
  "9.0": {page: null}
