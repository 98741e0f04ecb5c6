format: 1
op: aclnnSinkhorn
extends: aclnn
page: ops-math/math/sinkhorn/docs/aclnnSinkhorn.md
header: aclnn_sinkhorn.h
products: [a3, a2]
params:
  cost:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT]
    rank: 2
    strided: true
    values: {min: 0, max: 1, finite: true, points: [0, 1]}
  tol: {in: scalar, optional: true, dtypes: [FLOAT]}
  p: {out: tensor, like: cost, strided: false, dtype: cost.dtype, shape: cost.shape}
let:
  tolerance: 0.0001 if tol is null else tol.value
rules:
  rows-limit: {holds: "cost.shape[0] <= 10000", says: "cost has at most 10,000 rows"}
  columns-limit: {holds: "cost.shape[1] <= 1024", says: cost has at most 1024 columns}
  not-empty: {holds: cost.numel > 0, says: cost is not empty}
  promotable: {says: cost and p have a common dtype, untestable: any supported dtypes have one}
left_out:
  endless:
    {when: not tolerance >= 0.00001, says: a tolerance that rounding may keep the loop from ever meeting}
errors:
  161001: ["*-null"]
  161002: [cost-dtype, p-dtype, promotable]
draw:
  columns: size(1, 1024)
  # The results add up to 1, so past 8192 of them FLOAT16 holds subnormal numbers, for which 0 would pass.
  cost: "[min(size(1, 10000), 8192 // max(columns, 1) if lead.dtype == FLOAT16 else 10000), columns]"
  tol: maybe(pick([0.0001, 0.0001, 0.001, 0.01, 0.1, 1]))
kernel: sinkhorn_kernel.transport(cost, tolerance)
faults:
  stops-after-one-round: specialised-path
  tolerance-ignored: dispatch
  last-columns-missed: tail
  last-rows-missed: tail
oracle: sinkhorn.transport(cost, tolerance)
errata:
  example: Its costs reach 68, where the page demands that they lie in [0, 1].
