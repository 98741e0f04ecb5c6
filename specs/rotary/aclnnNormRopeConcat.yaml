format: 1
op: aclnnNormRopeConcat
extends: _two_streams
page: ops-transformer/posembedding/norm_rope_concat/docs/aclnnNormRopeConcat.md
header: aclnn_norm_rope_concat.h
products: [950, a3, a2]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 4, strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype}
  encoderQuery: {in: tensor, optional: true, like: query, dtype: query.dtype}
  encoderKey: {in: tensor, optional: true, like: query, dtype: query.dtype}
  encoderValue: {in: tensor, optional: true, like: query, dtype: query.dtype}
  normQueryWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normQueryBias: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normKeyWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normKeyBias: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normAddedQueryWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normAddedQueryBias: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normAddedKeyWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normAddedKeyBias: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  ropeSin: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 2}
  ropeCos: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 2}
  normType: {in: int64, choices: [0, 1, 2, 3, 4]}
  normAddedType: {in: int64, choices: [0, 1, 2, 3, 4]}
  ropeType: {in: int64, choices: [0, 1, 2]}
  concatOrder: {in: int64, choices: [0, 1]}
  eps: {in: double}
  isTraining: {in: bool}
  queryOutput: {out: tensor, like: query, dtype: query.dtype, shape: "joined[0]"}
  keyOutput: {out: tensor, like: query, dtype: query.dtype, shape: "joined[1]"}
  valueOutput: {out: tensor, like: query, dtype: query.dtype, shape: "joined[1]"}
  normQueryMean: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[0]"}
  normQueryRstd: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[0]"}
  normKeyMean: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[1]"}
  normKeyRstd: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[1]"}
  normAddedQueryMean: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[2]"}
  normAddedQueryRstd: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[2]"}
  normAddedKeyMean: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[3]"}
  normAddedKeyRstd: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[3]"}
let:
  norm_types: "[0, 1, 2, 3, 4]"
  biases: "[normQueryBias, normKeyBias, normAddedQueryBias, normAddedKeyBias]"
  query_bias_types: "[2, 4]"
  needs_bias: "[normType in query_bias_types] + [kind == 2 for kind in kinds[1:]]"
rules:
  values-like-keys:
    holds: >-
      value.shape == key.shape and
      (encoderValue is null if encoderKey is null else
       encoderValue is not null and encoderValue.shape == encoderKey.shape)
    says: each value has the shape of its key, as the page of the gradient demands
  biases-given:
    holds: all(bias is not null for bias, needed in zip(biases, needs_bias) if needed)
    says: an affine LayerNorm has its biases
    witness: {normType: 2, normKeyBias: "null"}
  statistics-given:
    holds: all(one is not null for one, kind in zip(means + inverse_roots, kinds * 2) if kind != 0)
    when: isTraining
    says: in training, each norm has outputs for its statistics
    witness: {isTraining: "true", normType: 1, normKeyMean: "null"}
  epsilon-not-negative: {holds: not eps < 0, says: eps is not negative}
errors:
  161001: [query-null, key-null, value-null]
  161002:
    - "*[!e]-dtype"
    - value-dtype
    - encoderValue-dtype
    - "query-rank-m*"
    - "key-rank-m*"
    - "value-rank-m*"
    - "encoder*-rank-m*"
    - "*Weight-rank-m*"
    - "*Bias-rank-m*"
    - "rope*-rank-m*"
    - head-size-within-limit
  561002: [normType-choice, normAddedType-choice, streams-match, tables-fit, "*Weight-shape", "*Bias-shape"]
  361001: [ropeType-choice, concatOrder-choice]
compared: [encoder-has-both]
draw:
  value: key.shape
  encoderValue: encoderKey.shape if has_encoder else null
  normQueryBias: "[drawn_size] if needs_bias[0] else null"
  normKeyBias: "[drawn_size] if needs_bias[1] else null"
  normAddedQueryBias: "[drawn_size] if needs_bias[2] else null"
  normAddedKeyBias: "[drawn_size] if needs_bias[3] else null"
  has_statistics: isTraining or chance(0.5)
  normQueryMean: by_row[0] if has_statistics else null
  normQueryRstd: by_row[0] if has_statistics else null
  normKeyMean: by_row[1] if has_statistics else null
  normKeyRstd: by_row[1] if has_statistics else null
  normAddedQueryMean: by_row[2] if has_statistics else null
  normAddedQueryRstd: by_row[2] if has_statistics else null
  normAddedKeyMean: by_row[3] if has_statistics else null
  normAddedKeyRstd: by_row[3] if has_statistics else null
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.5])
independent: {"*": 0, ropeSin: "[]", ropeCos: "[]", normQueryWeight: "[]", normQueryBias: "[]",
              normKeyWeight: "[]", normKeyBias: "[]",
              normAddedQueryWeight: "[]", normAddedQueryBias: "[]",
              normAddedKeyWeight: "[]", normAddedKeyBias: "[]"}
oracle: >-
  rotary_concat.forward(inputs, [value, encoderValue], weights, biases, kinds, ropeCos, ropeSin, ropeType,
  concatOrder, eps, isTraining)
kernel: >-
  rotary_concat_kernel.forward(inputs, [value, encoderValue], weights, biases, kinds, ropeCos, ropeSin, ropeType,
  concatOrder, eps)
faults: {concat-encoder-has-first-weights: specialised-path}
example:
  args:
    query: {shape: [1, 5, 10, 6], dtype: FLOAT}
    key: {shape: [1, 5, 10, 6], dtype: FLOAT}
    encoderQuery: {shape: [1, 3, 10, 6], dtype: FLOAT}
    encoderKey: {shape: [1, 3, 10, 6], dtype: FLOAT}
    normQueryWeight: {shape: [6], dtype: FLOAT}
    normKeyWeight: {shape: [6], dtype: FLOAT}
    normAddedQueryWeight: {shape: [6], dtype: FLOAT}
    normAddedKeyWeight: {shape: [6], dtype: FLOAT}
    ropeSin: {shape: [5, 6], dtype: FLOAT}
    ropeCos: {shape: [5, 6], dtype: FLOAT}
    normType: 2
    normAddedType: 2
    ropeType: 1
    concatOrder: 0
    normQueryMean: {shape: [1, 5, 10, 1], dtype: FLOAT}
    normQueryRstd: {shape: [1, 5, 10, 1], dtype: FLOAT}
    normKeyMean: {shape: [1, 5, 10, 1], dtype: FLOAT}
    normKeyRstd: {shape: [1, 5, 10, 1], dtype: FLOAT}
    normAddedQueryMean: {shape: [1, 3, 10, 1], dtype: FLOAT}
    normAddedQueryRstd: {shape: [1, 3, 10, 1], dtype: FLOAT}
    normAddedKeyMean: {shape: [1, 3, 10, 1], dtype: FLOAT}
    normAddedKeyRstd: {shape: [1, 3, 10, 1], dtype: FLOAT}
    value: {shape: [1, 5, 10, 6], dtype: FLOAT}
    encoderValue: {shape: [1, 3, 10, 6], dtype: FLOAT}
    normQueryBias: {shape: [6], dtype: FLOAT}
    normKeyBias: {shape: [6], dtype: FLOAT}
    normAddedQueryBias: {shape: [6], dtype: FLOAT}
    normAddedKeyBias: {shape: [6], dtype: FLOAT}
    eps: 1.0e-5
    isTraining: false
    queryOutput: {shape: [1, 10, 8, 6], dtype: FLOAT}
    keyOutput: {shape: [1, 10, 8, 6], dtype: FLOAT}
    valueOutput: {shape: [1, 10, 8, 6], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  ropeSin: The page does not say which rows a short table rotates. The first and the last both pass.
  example: Its outputs have twice the query's length, where the joined streams have 8.
  statistics: The table gives them (B, S). The formula, the example and the gradient have (B, S, N, 1).
  normQueryBias: The table demands it for normType 4 too, whose formula has none.
earlier:
  "9.1":
    errors: {561002: null, 361001: null}
    open: ["*-rank-m*", head-size-within-limit]
  "9.0":
    let: {query_bias_types: "[2]"}
  "8.5": {page: null}
