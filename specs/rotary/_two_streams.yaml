# The queries and keys of two streams, which are normalised, joined and rotated; forward and backward.
format: 1
extends: aclnn
params:
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  ropeSin: {values: {min: -4, max: 4}}
  ropeCos: {values: {min: -4, max: 4}}
let:
  inputs: "[query, key, encoderQuery, encoderKey]"
  weights: "[normQueryWeight, normKeyWeight, normAddedQueryWeight, normAddedKeyWeight]"
  means: "[normQueryMean, normKeyMean, normAddedQueryMean, normAddedKeyMean]"
  inverse_roots: "[normQueryRstd, normKeyRstd, normAddedQueryRstd, normAddedKeyRstd]"
  kinds: "[normType, normType, normAddedType, normAddedType]"
  head_size: query.shape[3]
  lengths: "[0 if one is null else one.shape[1] for one in inputs]"
  joined: "[[query.shape[0], query.shape[2], lengths[at] + lengths[at + 2], head_size] for at in [0, 1]]"
  by_row: "[null if one is null else one.shape[:3] + [1] for one in inputs]"
rules:
  head-size-within-limit:
    holds: 2 <= head_size <= 1024 and head_size % 2 == 0
    says: D is even, and from 2 to 1,024
    witness: {drawn_size: "pick([7, 1026])"}
  streams-match:
    holds: all(one is null or removed(one.shape, 1) == removed(query.shape, 1) for one in inputs)
    says: the queries and keys have one B, N and D
  encoder-has-both:
    holds: (encoderQuery is null) == (encoderKey is null)
    says: the encoder has queries and keys, or neither
    witness: {has_encoder: "true", encoderQuery: "null", normAddedType: 0}
  weights-given:
    holds: all(weight is not null for weight, kind in zip(weights, kinds) if kind in [2, 4])
    says: an affine norm has its weights
    witness: {normType: 2, normKeyWeight: "null"}
  added-norm-has-input:
    holds: normAddedType == 0 or all(one is not null for one in inputs)
    says: without the encoder's tensors, normAddedType is 0
    witness: {has_encoder: "false", normAddedType: 1}
  tables-given:
    holds: ropeSin is not null and ropeCos is not null
    when: ropeType in [1, 2]
    says: a rotation has its tables
  tables-fit:
    holds: >-
      ropeSin.shape == ropeCos.shape and ropeCos.shape[1] == head_size
      and 1 <= ropeCos.shape[0] <= min(one[2] for one in joined)
    when: ropeType in [1, 2] and ropeSin is not null and ropeCos is not null
    says: the tables are (S, D), and no longer than the joined queries or keys
  not-empty:
    holds: all(one is null or one.numel > 0 for one in inputs)
    says: no query or key is empty
dims:
  batch: query.shape[0]
  length: lengths[0]
  encoder_length: lengths[2]
  heads: query.shape[2]
  head_size: head_size
draw:
  has_encoder: chance(0.8)
  normAddedType: pick(norm_types) if has_encoder else 0
  drawn_size: 2 * size(pick([2, 2, 2, 32]), 512)
  query: "[size(), size(), size(), drawn_size]"
  key: replaced(query.shape, 1, pick([query.shape[1], between(1, query.shape[1] + 2)]))
  added_length: size()
  encoderQuery: replaced(query.shape, 1, added_length) if has_encoder else null
  encoderKey: replaced(query.shape, 1, pick([added_length, between(1, added_length + 2)])) if has_encoder else null
  normQueryWeight: "[drawn_size] if kinds[0] in [2, 4] else null"
  normKeyWeight: "[drawn_size] if kinds[1] in [2, 4] else null"
  normAddedQueryWeight: "[drawn_size] if kinds[2] in [2, 4] else null"
  normAddedKeyWeight: "[drawn_size] if kinds[3] in [2, 4] else null"
  shortest: max(min(one[2] for one in joined), 1)
  ropeSin: "[pick([shortest, shortest, between(1, shortest)]), drawn_size] if ropeType else null"
  ropeCos: null if ropeSin is null else ropeSin.shape
faults:
  rotary-halves-for-pairs: specialised-path
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-last-tile-keeps-table: tail
  concat-order-ignored: specialised-path
  concat-rows-past-table-cleared: tail
allows:
  single-element crash-on-one-element: {says: a head holds at least a pair}
  row-one-past-256-bytes column-path copy-above-65535-bytes: {says: "D is even, and at most 1024"}
