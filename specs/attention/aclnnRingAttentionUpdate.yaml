format: 1
op: aclnnRingAttentionUpdate
extends: ring_update
page: ops-transformer/attention/ring_attention_update/docs/aclnnRingAttentionUpdate.md
header: aclnn_ring_attention_update.h
products: ["950", a3, a2]
params:
  prevAttnOut: {in: tensor, dtypes: [FLOAT16, FLOAT, BF16], rank: 3, strided: true}
  prevSoftmaxMax: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true}
  prevSoftmaxSum: {in: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
  curAttnOut: {in: tensor, like: prevAttnOut, dtype: prevAttnOut.dtype, shape: prevAttnOut.shape}
  curSoftmaxMax: {in: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
  curSoftmaxSum: {in: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
  actualSeqQlenOptional: {in: tensor, optional: true, dtypes: [INT64]}
  inputLayoutOptional: {in: string, choices: [SBH, TND]}
  attnOutOut: {out: tensor, like: prevAttnOut, dtype: prevAttnOut.dtype, shape: prevAttnOut.shape}
  softmaxMaxOut: {out: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
  softmaxSumOut: {out: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
let:
  orders: "['NT in each sequence', 'TN']"
errors:
  161001:
    [prevAttnOut-null, prevSoftmaxMax-null, prevSoftmaxSum-null, curAttnOut-null, curSoftmaxMax-null,
     curSoftmaxSum-null, attnOutOut-null, softmaxMaxOut-null, softmaxSumOut-null]
  161002:
    [prevAttnOut-dtype, prevSoftmaxMax-dtype, prevSoftmaxSum-dtype, curAttnOut-dtype, curSoftmaxMax-dtype,
     curSoftmaxSum-dtype, attnOutOut-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype]
  561002:
    [format-with-lengths, not-empty, prevAttnOut-rank, prevSoftmaxMax-rank, statistics-shape,
     prevSoftmaxSum-rank, prevSoftmaxSum-shape, curAttnOut-rank, curAttnOut-shape, curSoftmaxMax-rank,
     curSoftmaxMax-shape, curSoftmaxSum-rank, curSoftmaxSum-shape, attnOutOut-rank, attnOutOut-shape,
     softmaxMaxOut-rank, softmaxMaxOut-shape, softmaxSumOut-rank, softmaxSumOut-shape]
interchangeable: [161002, 561002]
independent:
  - {prevAttnOut: "[] if packed else 1", curAttnOut: "[] if packed else 1", attnOutOut: "[] if packed else 1",
     actualSeqQlenOptional: "[]", "*": "[] if packed else 0"}
kernel: attention_update.statistics_kernel(call)
oracle: attention_update.by_statistics(call)
example:
  args:
    prevAttnOut: {shape: [2, 1, 4], dtype: FLOAT}
    prevSoftmaxMax: {shape: [1, 1, 2, 8], dtype: FLOAT}
    prevSoftmaxSum: {shape: [1, 1, 2, 8], dtype: FLOAT}
    curAttnOut: {shape: [2, 1, 4], dtype: FLOAT}
    curSoftmaxMax: {shape: [1, 1, 2, 8], dtype: FLOAT}
    curSoftmaxSum: {shape: [1, 1, 2, 8], dtype: FLOAT}
    actualSeqQlenOptional: {shape: [1, 1], dtype: INT64}
    inputLayoutOptional: SBH
    attnOutOut: {shape: [2, 1, 4], dtype: FLOAT}
    softmaxMaxOut: {shape: [1, 1, 2, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [1, 1, 2, 8], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  prevSoftmaxMax: >-
    For packed sequences the table has [T, N, 8], and the page of V2 says that this API has the heads first in
    each sequence. Either passes.
  "561002": The table gives this status the name of 161002. Either passes.
earlier:
  "8.5": {page: null}
