format: 1
op: aclnnCompressorGrad
extends: compressor
page: ops-transformer/attention/compressor_grad/docs/aclnnCompressorGrad.md
header: aclnn_compressor_grad.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [2, 3]}
  wkv: {in: tensor, like: x, rank: 2, dtype: x.dtype, bulky: true}
  wgate: {in: tensor, like: wkv, dtype: x.dtype, shape: wkv.shape, bulky: true}
  dCmpKv: {in: tensor, like: x, dtype: x.dtype, shape: "group_axes + [head]", values: {finite: true}}
  softmaxScore: &exported
    {in: tensor, dtypes: [FLOAT], rank: [3, 4], shape: "group_axes + [coff * cmpRatio, head]", values: {finite: true}}
  kv: *exported
  cuSeqlensOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedOptional: &each {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  startPosOptional: *each
  cmpRatio: {in: int64}
  coff: {in: int64, choices: [1, 2]}
  dXOut: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  dWkvOut: &of_weight {out: tensor, like: wkv, dtype: x.dtype, shape: wkv.shape}
  dWgateOut: *of_weight
  dApeOut: {out: tensor, dtypes: [FLOAT], rank: 2, shape: "[cmpRatio, channels]"}
rules:
  not-empty: {holds: x.numel > 0, says: "B, S and T are positive"}
  runtime-works: {says: the runtime serves the call, untestable: no argument makes it fail}
errors:
  161001: ["*-null"]
  # The rows speak of the inputs' dtypes and shapes alone.
  161002:
    [x-dtype, wkv-dtype, wgate-dtype, dCmpKv-dtype, softmaxScore-dtype, kv-dtype, "*Optional-dtype", x-rank, wkv-rank,
     wgate-rank, dCmpKv-rank, softmaxScore-rank, kv-rank, "*Optional-rank", head-size, hidden-size, not-empty]
  361001: [runtime-works]
  561002: [wgate-shape, dCmpKv-shape, softmaxScore-shape, kv-shape, "*Optional-shape", weights-fit]
interchangeable: [161002, 561002]
data: compressor_backward.consistent(operands, softmaxScore)
oracle: compressor_backward.gradients(operands, dCmpKv, softmaxScore, kv)
kernel: compressor_kernel.gradients(operands, dCmpKv, softmaxScore, kv)
faults:
  softmax-mean-not-subtracted: dispatch
  overlap-gets-no-gradient: dispatch
# The page's example prints no result, and its weights of four million elements are dear to judge.
errata:
  kv: >-
    The prose calls it the weighed values, but the formulas give the gradient only for the plain ones. The formulas are
    followed, whatever it holds.
  dApeOut: The page does not say whether the tokens before startPosOptional count. Either passes.
  dXOut: The rows past sequsedOptional are free. Those of an unfinished group are 0.
earlier:
  "9.1": {page: null}
