format: 1
op: aclnnQuantFlashAttentionScore
extends: aclnn
page: ops-transformer/attention/flash_attention_score/docs/aclnnQuantFlashAttentionScore.md
header: aclnn_flash_attention_score.h
products: ["950"]
params:
  query: {in: tensor, dtypes: [HIFLOAT8], rank: 4, strided: true}
  key: {in: tensor, like: query}
  value: {in: tensor, like: query, shape: key.shape}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [BOOL]}  # reserved, and the page names no dtype
  dScaleQ: {in: tensor, dtypes: [FLOAT], rank: 4, strided: true, shape: "[1, headNum, ceil_div(query.shape[1], 128), 1]"}
  dScaleK: {in: tensor, like: dScaleQ, shape: "[1, headNum, ceil_div(key.shape[1], 256), 1]"}
  dScaleV: {in: tensor, like: dScaleQ, shape: "[1, headNum, ceil_div(key.shape[1], 512), 1]"}
  pScale: {in: tensor, dtypes: [FLOAT], shape: "[1]"}
  scaleValue: {in: double}
  preTokens: {in: int64}  # reserved
  nextTokens: {in: int64}  # reserved
  headNum: {in: int64}
  inputLayout: {in: string, choices: [BSND]}
  sparseMode: {in: int64}  # reserved
  softmaxMaxOut: {out: tensor, dtypes: [FLOAT], rank: 4, strided: true, shape: "[1, headNum, query.shape[1], 1]"}
  softmaxSumOut: {out: tensor, like: softmaxMaxOut, shape: softmaxMaxOut.shape}
  softmaxOutOut: {out: tensor, called: softmaxOutout, optional: true, dtypes: [BF16]}  # the table lacks it
  attentionOutOut: {out: tensor, dtypes: [BF16], rank: 4, strided: true, shape: query.shape}
rules:
  attenMaskOptional-dtype: {untestable: the parameter is reserved}
  attenMaskOptional-format: {untestable: the parameter is reserved}
  attenMaskOptional-rank-max: {untestable: the parameter is reserved}
  attenMaskOptional-contiguous: {untestable: the parameter is reserved}
  softmaxOutOut-dtype: {untestable: the parameter is reserved}
  softmaxOutOut-format: {untestable: the parameter is reserved}
  softmaxOutOut-rank-max: {untestable: the parameter is reserved}
  softmaxOutOut-contiguous: {untestable: the parameter is reserved}
  supported-shapes:
    holds: >-
      [query.shape, key.shape] in
      [[[1, 57600, 5, 128], [1, 57600, 5, 128]], [[1, 7200, 40, 128], [1, 512, 40, 128]]]
    says: query and key have one of the two pairs of shapes that the page lists
    witness: {query: "[1, 128, 2, 128]", key: "[1, 512, 2, 128]"}
  heads-agree: {holds: "headNum == query.shape[2]", says: headNum is the N of query}
  no-mask:
    holds: attenMaskOptional is null
    says: attenMaskOptional, which is reserved, is null
    witness: {attenMaskOptional: "[1, 1]"}
  no-softmax:
    holds: softmaxOutOut is null
    says: softmaxOutOut is null, as in the example
    witness: {softmaxOutOut: "[1]"}
  reserved-as-in-example:
    holds: sparseMode == 0 and min(preTokens, nextTokens) >= 65536
    says: sparseMode, preTokens and nextTokens, which are reserved, ask for every key
errors:
  161002: [query-dtype, key-dtype, value-dtype, softmaxMaxOut-dtype, softmaxSumOut-dtype, attentionOutOut-dtype]
draw:
  is_long: chance(0.3)
  query: "[1, size(57600, 57600) if is_long else size(7200, 7200), size(heads, heads), size(128, 128)]"
  key: query.shape if is_long else [1, 512, 40, 128]
  heads: 5 if is_long else 40
  headNum: query.shape[2]
  attenMaskOptional: "null"
  softmaxOutOut: "null"
  scaleValue: 0.088388
  preTokens: 65536
  nextTokens: 65536
  sparseMode: 0
undefined: the page's formula defines a result, but each of its two supported shapes is too large to be judged
unlaunched: the page supports only queries of 37 million elements, with 147 million scores or more
errata:
  signature: The page's prototype has attenMaskOptional after the scales. The header and the example have it before them.
  attentionOutOut: The table gives it the dtype of query, and lists BF16 alone.
earlier:
  "8.5": {page: null}
