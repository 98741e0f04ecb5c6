format: 1
op: aclnnWeightQuantPreprocess
extends: aclnn
page: ops-math/conversion/weight_quant_preprocess/docs/aclnnWeightQuantPreprocess.md
header: aclnn_weight_quant_preprocess.h
products: [950]
params:
  weight:
    in: tensor
    dtypes: [FLOAT4_E2M1]
    rank: [2, 3]
    strided: true
    dims: [experts..., k, n]
    storage: "weight.shape[:-2] + weight.shape[-2:][::-1]"
  weightScale:
    in: tensor
    dtypes: [FLOAT8_E8M0]
    formats: [ND, NCL, NCHW]
    rank: [3, 4]
    strided: true
    shape: "weight.shape[:-2] + [ceil_div(weight.shape[-2], 64), weight.shape[-1], 2]"
    storage: "weightScale.shape[:-3] + weightScale.shape[-3:-1][::-1] + weightScale.shape[-1:]"
  weightOffsetOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 2]}
  biasOptional: {in: tensor, optional: true, dtypes: [FLOAT16, BF16], rank: [1, 2], storage: biasOptional.shape}
  xDtype: {in: dtype, dtypes: [FLOAT8_E4M3FN]}
  xScaleDtype: {in: dtype, dtypes: [FLOAT8_E8M0]}
  kGroupSize: {in: int64, choices: [32]}
  outWeight:
    out: tensor
    dtypes: [FLOAT4_E2M1]
    formats: [FRACTAL_NZ_C0_32]
    unclear: {"950": [FRACTAL_NZ]}
    rank: [2, 3]
    strided: true
    shape: weight.shape
    storage: tiled_shape(outWeight)
  outWeightScale:
    out: tensor
    dtypes: [FLOAT8_E8M0]
    unclear: {"950": [NCL, NCHW]}
    rank: [3, 4]
    strided: true
    shape: weightScale.shape
    storage: "outWeightScale.shape[:-3] + outWeightScale.shape[-3:-1][::-1] + outWeightScale.shape[-1:]"
  outWeightOffsetOptional: {out: tensor, like: weightOffsetOptional, optional: true}
  outBiasOptional: {out: tensor, like: biasOptional, optional: true, storage: outBiasOptional.shape}
let:
  has_bias: biasOptional != null and outBiasOptional != null
  scale_strides: "[2 * one for one in transposed_strides(weightScale.shape[:-1])] + [1]"
  weight_strides: transposed_strides(weight.shape)
rules:
  not-empty:
    holds: all(t == null or t.numel > 0 for t in [weight, weightScale, biasOptional, outWeight, outWeightScale, outBiasOptional])
    says: no tensor is empty
  whole-groups: {holds: "weight.shape[-2] % 32 == 0", says: k is a multiple of 32}
  inputs-transposed:
    holds: all(not t.contiguous or 1 in sides for t, sides in [[weight, weight.shape[-2:]], [weightScale, weightScale.shape[-3:-1]]])
    says: weight and weightScale do not lie row by row
    witness: {weight.strides: "null"}
  strides-as-given:
    holds: >-
      all(t.strides == strides for t, strides in
          [[weight, weight_strides], [weightScale, scale_strides], [outWeight, weight_strides], [outWeightScale, scale_strides]])
    says: the weights and scales have the strides of a transposed view
  several-columns: {holds: "weight.shape[-1] != 1", says: "n is not 1, where no view shows that the tiles are those of (n, k)"}
  no-offsets:
    holds: weightOffsetOptional == null and outWeightOffsetOptional == null
    says: both offsets are null
    witness: {weightOffsetOptional: "[n]"}
  bias-has-an-output: {holds: biasOptional == null or outBiasOptional != null, says: a bias has an output}
  output-has-a-bias:
    {holds: outBiasOptional == null or biasOptional != null, says: there is no output for a bias that is null}
  bias-kept:
    holds: outBiasOptional.shape == biasOptional.shape and outBiasOptional.dtype == biasOptional.dtype
    when: has_bias
    says: outBiasOptional has the shape and the dtype of the bias
  bias-by-column:
    holds: "biasOptional.shape == (weight.shape[:-2] or [1]) + weight.shape[-1:] or (weight.rank == 2 and biasOptional.shape == weight.shape[-1:])"
    when: biasOptional != null
    says: the bias has an element for each column of each matrix, as the products ask
  channels-tag-for-groups:
    {holds: weightScale.format != NCHW or weight.rank == 3, says: only the scales of several matrices are NCHW}
errors:
  161001: [weight-null, weightScale-null, outWeight-null, outWeightScale-null, bias-has-an-output]
  161002:
    ["*-dtype", "*-format", "*-rank", "*-shape", "*-choice", not-empty, whole-groups, inputs-transposed, no-offsets, bias-kept,
     biasOptional-contiguous, outBiasOptional-contiguous]
untestable:
  "*OffsetOptional-*": no valid call has an offset to change
draw:
  experts: "[size()] if lead.rank == 3 else []"
  k: 32 * max(ceil_div(size(), 32), between(1, 5))
  n: size(2)
  matrices: experts + [k, n]
  scales: experts + [ceil_div(k, 64), n]
  weight: matrices
  weight.strides: transposed_strides(matrices)
  outWeight.strides: transposed_strides(matrices)
  weightScale.format: pick([ND, ND, NCHW if experts else NCL])
  weightScale.strides: "[2 * one for one in transposed_strides(scales)] + [1]"
  outWeightScale.strides: "[2 * one for one in transposed_strides(scales)] + [1]"
  bias_shape: maybe((experts or pick([[], [1]])) + [n])
  biasOptional: bias_shape
  outBiasOptional: bias_shape
  outBiasOptional.dtype: dtype_of('biasOptional')
  weightOffsetOptional: "null"
  outWeightOffsetOptional: "null"
oracle: weight_packing.preprocessed(weight, weightScale, biasOptional)
example:  # with generated data in place of the zeros
  args:
    weight: {shape: [64, 128], dtype: FLOAT4_E2M1, strides: [1, 64]}
    weightScale: {shape: [1, 128, 2], dtype: FLOAT8_E8M0, strides: [2, 2, 1]}
    weightOffsetOptional: null
    biasOptional: null
    xDtype: FLOAT8_E4M3FN
    xScaleDtype: FLOAT8_E8M0
    kGroupSize: 32
    outWeight: {shape: [64, 128], dtype: FLOAT4_E2M1, format: FRACTAL_NZ_C0_32, strides: [1, 64]}
    outWeightScale: {shape: [1, 128, 2], dtype: FLOAT8_E8M0, strides: [2, 2, 1]}
    outWeightOffsetOptional: null
    outBiasOptional: null
  result: {}
errata:
  statuses: 361001, 561101 and 561103 are for another product and for internal errors, which no argument causes.
  outWeight: The example gives it no strides. It is passed as the transposed view that its row allows and its tiles hold.
  outWeight.dtypes: The table lists more, and the constraints ask for the dtype of weight.
  outWeight.formats: The table says NZ, and the constraints FRACTAL_NZ_C0_32.
  outWeight.rank: The ranks past 3 are those of the storage.
  outWeightScale.dtypes: The table lists more, and the constraints ask for the dtype of weightScale.
earlier:
  "9.1": {page: null}
