format: 1
op: aclnnApplyAdamWQuant
extends: aclnn
page: ops-nn/optim/apply_adam_w_quant/docs/aclnnApplyAdamWQuant.md
header: aclnn_apply_adam_w_quant.h
products: [950, a3, a2]
params:
  varRef:
    {inout: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8], strided: true, dims: [rows..., columns]}
  grad: {in: tensor, like: varRef, dtype: varRef.dtype, shape: varRef.shape}
  mRef: &codes {inout: tensor, like: varRef, dtypes: [UINT8], shape: varRef.shape}
  vRef: *codes
  qmapM: &table {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: [256], tables: [[256]]}
  qmapV: *table
  absmaxMRef: &maxima {inout: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[blocks]"}
  absmaxVRef: *maxima
  step: {in: tensor, dtypes: [INT64], rank: 1, strided: true, shape: [1]}
  lr: {in: double}
  beta1: {in: double}
  beta2: {in: double}
  weightDecay: {in: double}
  eps: {in: double}
  gnormScale: {in: double}
  quantModeOptional: {in: string, optional: true}
  blockSize: {in: int64, choices: [256]}
let:
  blocks: ceil_div(varRef.numel, 256)
  states: "[[mRef, qmapM, absmaxMRef], [vRef, qmapV, absmaxVRef]]"
  settings: "[lr, beta1, beta2, weightDecay, eps]"
rules:
  settings-in-range:
    holds: all(0 < one < 1 for one in [lr, beta1, beta2, weightDecay, gnormScale])
    says: lr, the betas, weightDecay and gnormScale lie between 0 and 1, ends that the page may not include
    witness: {weightDecay: 0, gnormScale: 1}
  betas-below-one: {holds: beta1 < 1 and beta2 < 1, says: "both betas are below 1, as AdamW needs"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
compared: [settings-in-range]
dims:
  blocks: blocks
  last_block: varRef.numel % 256
draw:
  lr: pick([1e-3, 1e-3, 1e-5, 0.1, 0.5])
  beta1: pick([0.9, 0.9, 0.5, 0.1])
  beta2: pick([0.999, 0.95, 0.99, 0.6])
  weightDecay: pick([0.01, 0.1, 0.999])
  eps: pick([1e-8, 1e-8, 1e-6, 1e-3, 0.1])
  gnormScale: pick([0.999, 0.5, 0.1])
  quantModeOptional: maybe('BLOCKWISE')
data: adam_variants.fitted_eight_bits(varRef, lr)
kernel: adam_kernel.of_eight_bits(varRef, grad, states, step, settings, gnormScale)
faults:
  correction-a-step-late: precision
  decay-after-update: precision
  scale-ignored: specialised-path
  maximum-without-abs: precision
  search-a-step-short: precision
  short-block-takes-previous-maximum: tail
  last-tile-not-updated: tail
oracle: adam_variants.of_eight_bits(varRef, grad, states, step, settings, gnormScale)
errata:
  decay: The formula decays a weight of the step before, which the call does not have. The given one counts.
  gnormScale: The formula lacks it. It multiplies the gradient.
  codes: The page does not say where its binary search ends, so the entry on either side passes.
  example: Its step is 0, which the table forbids, and its tables are all zeros, so it has no result.
  blockSize: The table puts it before quantModeOptional, and the prototype after.
earlier:
  "9.1":
    rules: {whole-blocks: {holds: varRef.numel % 256 == 0, says: the elements fill whole blocks}}
    draw: {varRef: '[*shape(lead.rank - 1), 256 * size(1)]'}
    faults: {short-block-takes-previous-maximum: null}
    products: [a3, a2]
  "8.5": {params: {varRef grad mRef vRef qmapM qmapV absmaxMRef absmaxVRef: {strided: false}}}
