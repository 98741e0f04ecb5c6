# Chooses a token from each row of `logits`. The operator lists its arguments as `request` under `let`.
format: 1
extends: aclnn
params:
  logits: {dims: [rows, vocabulary]}
rules:
  not-empty: {holds: logits.numel > 0, says: logits is not empty}
  vocabulary-at-most-2-20:
    holds: logits.shape[1] <= 2**20
    says: a row has at most 2^20 logits
    witness: {logits: "[1, 2**20 + 1]"}
  guess-positive: {holds: topKGuess > 0, says: topKGuess is above 0}
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
  thresholds-for-each-row:
    holds: all(one is null or one.shape in [logits.shape[:-1], logits.shape[:-1] + [1]] for one in thresholds)
    says: each threshold has an element for each row
draw:
  logits: "[size(), size(1, 2**20)]"
  topK: "logits.shape[:1]"
  topP: "logits.shape[:1]"
  q: logits.shape if chance(0.7) else null
  eps: pick([1e-8, 1e-8, 1e-8, 0.5])
  isNeedLogits: chance(0.7)
  topKGuess: pick([32, 32, 1, 8, 100])
data: top_p_sample.requests(request)
faults:
  k-off-by-one: tail
  large-k-clipped: specialised-path
  shares-from-before-top-k: specialised-path
  crossing-logit-dropped: tail
  carry-of-one-tile-only: buffer-budget
  thresholds-of-the-first-round: tail
  q-by-token: dispatch
  eps-ignored: dispatch
  place-given-for-token: dispatch
