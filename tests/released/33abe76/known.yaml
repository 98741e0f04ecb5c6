# Known deviations, for `aclnn-cts run --baseline`. Anything else fails the run.
format: 1
waivers:
  # The kernel team knows of this one.
  - product: 310p
    op: aclnnAmax
    kind: rejects-valid
    dtypes: [INT8]
    reason: No INT8 kernel yet
    link: https://example.com/7
