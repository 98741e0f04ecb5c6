format: 1
op: aclnnAttentionWorkerCombine
extends: worker
page: ops-transformer/attention/attention_worker_combine/docs/aclnnAttentionWorkerCombine.md
header: aclnn_attention_worker_combine.h
products: [a3, a2]
lead: y
params:
  scheduleContext: {in: tensor, dtypes: [INT8], rank: 1}
  expertScales: {in: tensor, dtypes: [FLOAT], rank: 2, dims: [tokens, experts]}
  layerId: {in: tensor, dtypes: [INT32], rank: 1, shape: "[1]"}
  hiddenSize: {in: int64}
  tokenDtype: {in: int64, choices: [0, 1]}
  needSchedule: {in: int64, choices: [0, 1]}
  y: {out: tensor, dtypes: [FLOAT16, BF16], rank: 2, dims: [_, hidden]}
  nextLayerId: {out: tensor, like: layerId, shape: "[1]"}
let: {context: scheduleContext}
rules:
  row-for-each-token: {holds: "y.shape == [expertScales.shape[0], hiddenSize]", says: "y is [BS, hiddenSize]"}
  dtype-as-named:
    holds: y.dtype == [FLOAT16, BF16][tokenDtype]
    when: tokenDtype in [0, 1] and y.dtype in [FLOAT16, BF16]
    says: y has the dtype that tokenDtype names
  experts-limit: {holds: "expertScales.shape[1] <= 64", says: K is at most 64, witness: {experts: 65}}
  not-empty: {holds: "min(expertScales.numel, y.numel) > 0", says: "BS, K and hiddenSize are positive"}
errors:
  # The rows speak of inputs alone.
  161001: [scheduleContext-null, expertScales-null, layerId-null]
  161002: [scheduleContext-dtype, expertScales-dtype, layerId-dtype]
draw:
  tokens: size()
  experts: size(1, 64)
  hiddenSize: size()
  tokenDtype: 1 if lead.dtype == BF16 else 0
  expertScales: "[tokens, experts]"
  y: "[tokens, hiddenSize]"
undefined: the tokens that it sums lie in a buffer that is no argument
unlaunched: its context holds device addresses
earlier:
  "9.1": {page: null}
