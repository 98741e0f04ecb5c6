format: 1
op: aclnnInplaceFfnWorkerScheduler
extends: worker
page: ops-transformer/ffn/ffn_worker_scheduler/docs/aclnnInplaceFfnWorkerScheduler.md
header: aclnn_ffn_worker_scheduler.h
products: [950, a3]
params:
  scheduleContextRef: {inout: tensor, dtypes: [INT8], rank: 1}
  syncGroupSize: {in: int32}
  executeMode: {in: int32, choices: [0]}
let: {context: scheduleContextRef}
rules:
  group-not-empty: {holds: syncGroupSize > 0, says: syncGroupSize is positive}
  group-within-sessions:
    says: syncGroupSize is at most the context's session_num
    untestable: session_num lies in device memory
errors:
  161001: ["*-null"]
  161002: [scheduleContextRef-rank, context-not-empty, executeMode-choice]
draw:
  syncGroupSize: pick([1, 1, 2, 8])
undefined: it reads and writes buffers that are no arguments
unlaunched: its context holds device addresses
earlier:
  "8.5": {page: null}
