format: 1
op: aclnnLightningIndexerKLLoss
extends: aclnn
page: ops-transformer/attention/lightning_indexer_kl_loss/docs/aclnnLightningIndexerKLLoss.md
header: aclnn_lightning_indexer_kl_loss.h
products: [a3, a2]
deterministic: false
deterministic_on_request: true
params:
  targetScore: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], strided: true, dims: [batch, rows, keys]}
  indexProbs: {in: tensor, like: targetScore, dtype: targetScore.dtype, shape: targetScore.shape}
  eps: {in: double}
  weightType: {in: string, choices: [logits, probs]}
  loss: {out: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 1, strided: true, dtype: targetScore.dtype, shape: "[1]"}
rules:
  not-empty: {holds: targetScore.numel > 0, says: targetScore is not empty}
  batch-at-most-512:
    holds: targetScore.shape[0] <= 512
    when: targetScore.rank == 3
    says: B is at most 512
    witness: {targetScore: "[513, 2, 8]"}
  keys-at-most-8192: {holds: "targetScore.shape[-1] <= 8192", says: K is at most 8192, witness: {targetScore: "[2, 8193]"}}
  eps-positive: {holds: not eps <= 0, says: eps is positive}
  eps-in-float32:
    holds: not (0 < eps < 1.2e-38 or eps > 3.4e38)
    says: eps is a normal float32, in which it may be added
    witness: {eps: 1.0e-50}
errors:
  161001: null  # the page has no error table
compared: [indexProbs-same-dtype, batch-at-most-512, keys-at-most-8192]
draw:
  targetScore: "[size(1, 512)][:lead.rank - 2] + [size(), size(pick([1, 2, 17, 130]), 8192)]"
  eps: pick([1e-9, 1e-9, 1e-6, 0.001])
data: indexer_data.for_divergence(targetScore, indexProbs)
kernel: indexer_kernel.divergence(targetScore, indexProbs, eps, weightType)
faults:
  weight-type-ignored: dispatch
  student-clamped: special-values
  short-tile-dropped: tail
oracle: indexer_training.divergence(targetScore, indexProbs, eps, weightType)
example:
  args:
    targetScore: {shape: [2, 4, 128], dtype: FLOAT}
    indexProbs: {shape: [2, 4, 128], dtype: FLOAT}
    eps: 1.0e-9
    weightType: logits
    loss: {shape: [1], dtype: FLOAT}
  result: {}  # the page prints none, and its data is random
errata:
  targetScore: The formula of log_P clamps a y with a tilde, which it does not define. By its name, that is P.
  weightType: The weight of `probs` has eps in its denominator in the formula, and none in the table. Either passes.
earlier:
  "9.1": {page: null}
