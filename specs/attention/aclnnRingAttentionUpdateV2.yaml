format: 1
op: aclnnRingAttentionUpdateV2
extends: ring_update
page: ops-transformer/attention/ring_attention_update/docs/aclnnRingAttentionUpdateV2.md
header: aclnn_ring_attention_update_v2.h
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
  inputSoftmaxLayoutOptional: {in: string, choices: ["", SBH, TND]}
  attnOutOut: {out: tensor, like: prevAttnOut, dtype: prevAttnOut.dtype, shape: prevAttnOut.shape}
  softmaxMaxOut: {out: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
  softmaxSumOut: {out: tensor, like: prevSoftmaxMax, shape: prevSoftmaxMax.shape}
let:
  orders: >-
    ['TN'] if inputSoftmaxLayoutOptional == 'TND'
    else ['NT in each sequence'] + (['TN'] if inputSoftmaxLayoutOptional else [])
rules:
  softmax-layout-in-effect:
    holds: inputSoftmaxLayoutOptional in ['', 'SBH', 'TND']
    when: packed
    says: for packed sequences, inputSoftmaxLayoutOptional is empty, SBH or TND
errors:
  161001:
    [prevAttnOut-null, prevSoftmaxMax-null, prevSoftmaxSum-null, curAttnOut-null, curSoftmaxMax-null,
     curSoftmaxSum-null, attnOutOut-null, softmaxMaxOut-null, softmaxSumOut-null]
  161002:
    [prevAttnOut-dtype, prevSoftmaxMax-dtype, prevSoftmaxSum-dtype, curAttnOut-dtype, curSoftmaxMax-dtype,
     curSoftmaxSum-dtype, attnOutOut-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype, prevAttnOut-rank,
     prevSoftmaxMax-rank, statistics-shape, prevSoftmaxSum-rank, prevSoftmaxSum-shape, curAttnOut-rank,
     curAttnOut-shape, curSoftmaxMax-rank, curSoftmaxMax-shape, curSoftmaxSum-rank, curSoftmaxSum-shape,
     attnOutOut-rank, attnOutOut-shape, softmaxMaxOut-rank, softmaxMaxOut-shape, softmaxSumOut-rank,
     softmaxSumOut-shape]
  561002: [format-with-lengths, softmax-layout-in-effect]
independent:
  - {prevAttnOut: "[] if packed else 1", curAttnOut: "[] if packed else 1", attnOutOut: "[] if packed else 1",
     actualSeqQlenOptional: "[]", "*": "[] if packed else 0"}
kernel: attention_update.statistics_kernel(call)
faults:
  statistics-always-by-token: specialised-path
oracle: attention_update.by_statistics(call)
example:
  args:
    prevAttnOut: {shape: [2, 1, 64], dtype: FLOAT}
    prevSoftmaxMax: {shape: [2, 1, 8], dtype: FLOAT}
    prevSoftmaxSum: {shape: [2, 1, 8], dtype: FLOAT}
    curAttnOut: {shape: [2, 1, 64], dtype: FLOAT}
    curSoftmaxMax: {shape: [2, 1, 8], dtype: FLOAT}
    curSoftmaxSum: {shape: [2, 1, 8], dtype: FLOAT}
    actualSeqQlenOptional: {shape: [2], dtype: INT64, data: [0, 2]}
    inputLayoutOptional: TND
    inputSoftmaxLayoutOptional: TND
    attnOutOut: {shape: [2, 1, 64], dtype: FLOAT}
    softmaxMaxOut: {shape: [2, 1, 8], dtype: FLOAT}
    softmaxSumOut: {shape: [2, 1, 8], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  actualSeqQlenOptional: The example gives it one element, which cannot rise from 0 to T. Here it has two.
  inputSoftmaxLayoutOptional: The page gives SBH no meaning for packed sequences. Either order passes.
earlier:
  "8.5": {page: null}
