# A worker of split attention and FFN. `context` is a structure in device memory that points to its buffers.
format: 1
extends: aclnn
rules:
  context-not-empty: {holds: context.numel > 0, says: the context is not empty}
  context-size:
    holds: context.numel == 1024
    when: context.rank == 1 and context.numel > 0
    says: the context has 1024 bytes
with:
  scheduleContext: {draw: {scheduleContext: "[1024]"}}
  scheduleContextRef: {draw: {scheduleContextRef: "[1024]"}}
