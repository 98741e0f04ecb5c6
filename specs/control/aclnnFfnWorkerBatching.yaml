format: 1
op: aclnnFfnWorkerBatching
extends: worker
page: ops-transformer/ffn/ffn_worker_batching/docs/aclnnFfnWorkerBatching.md
header: aclnn_ffn_worker_batching.h
products: [950, a3, a2]
lead: y
params:
  scheduleContext: {in: tensor, dtypes: [INT8], rank: 1}
  expertNum: {in: int64}
  maxOutShape: {in: int_array, length: 4, dims: [workers, tokens, choices, hidden]}
  tokenDtype: {in: int64, choices: [0, 1, 2]}
  needSchedule: {in: int64, choices: [0, 1]}
  layerNum: {in: int64}
  y: {out: tensor, dtypes: [FLOAT16, BF16, INT8], rank: 2}
  groupList: {out: tensor, dtypes: [INT64], rank: 2, shape: "[expertNum, 2]"}
  sessionIds: &ids {out: tensor, dtypes: [INT32], rank: 1, shape: "[rows]"}
  microBatchIds: *ids
  tokenIds: *ids
  expertOffsets: *ids
  dynamicScale: {out: tensor, dtypes: [FLOAT], rank: 1, shape: "[rows if tokenDtype == 2 else 0]"}
  actualTokenNum: {out: tensor, dtypes: [INT64], rank: 1, shape: "[1]"}
let:
  context: scheduleContext
  rows: prod(maxOutShape[:3])
rules:
  row-for-each-choice: {holds: "y.shape == [rows, maxOutShape[3]]", says: "y is [A * BS * (topK + 1), H]"}
  dtype-as-named:
    holds: y.dtype == [FLOAT16, BF16, INT8][tokenDtype]
    when: tokenDtype in [0, 1, 2] and y.dtype in [FLOAT16, BF16, INT8]
    says: y has the dtype that tokenDtype names
  experts-range: {holds: 0 < expertNum <= 8192, says: "expertNum is 1 to 8,192", witness: {expertNum: 8193}}
  sizes-positive: {holds: all(one > 0 for one in maxOutShape), says: each item of maxOutShape is positive}
  workers-limit: {holds: "maxOutShape[0] <= 1024", says: A is at most 1024, witness: {workers: 1025}}
  choices-limit: {holds: "maxOutShape[2] <= 64", says: topK + 1 is at most 64, witness: {choices: 65}}
  layers-range: {holds: 0 <= layerNum <= expertNum, says: layerNum is 0 to expertNum}
  whole-layers:
    holds: expertNum % layerNum == 0
    when: 0 < layerNum <= expertNum
    says: each layer has as many experts
    witness: {expertNum: 3, layerNum: 2}
  micro-batches-limit: {says: there are at most 64 micro batches, untestable: their count lies in device memory}
errors:
  # The rows speak of inputs alone.
  161001: [scheduleContext-null, maxOutShape-null]
  161002: [scheduleContext-dtype]
dims: {experts: expertNum}
draw:
  workers: size(1, 1024)
  choices: size(1, 64)
  maxOutShape: "[workers, size(), choices, size()]"
  expertNum: size(1, 8192)
  layerNum: pick([one for one in [0, 1, 2, 4, expertNum] if expertNum % max(one, 1) == 0])
  tokenDtype: 2 if lead.dtype == INT8 else 1 if lead.dtype == BF16 else 0
  y: "[rows, maxOutShape[3]]"
undefined: the tokens that it sorts lie in buffers that are no arguments
unlaunched: its context holds device addresses
errata:
  dynamicScale: The table wants it empty without quantisation. The example gives it Y elements there, which is open.
earlier:
  "9.1": {page: null}
