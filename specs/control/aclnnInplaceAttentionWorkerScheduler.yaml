format: 1
op: aclnnInplaceAttentionWorkerScheduler
extends: worker
page: ops-transformer/attention/attention_worker_scheduler/docs/aclnnInplaceAttentionWorkerScheduler.md
header: aclnn_attention_worker_scheduler.h
products: [950, a3]
params:
  scheduleContextRef: {inout: tensor, dtypes: [INT8], rank: 1}
let: {context: scheduleContextRef}
errors:
  161001: ["*-null"]
  161002: [scheduleContextRef-rank, context-not-empty]
undefined: it waits for flags in buffers that are no arguments
unlaunched: its context holds device addresses
earlier:
  "8.5": {page: null}
