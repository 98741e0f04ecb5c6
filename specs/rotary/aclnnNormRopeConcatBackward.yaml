format: 1
op: aclnnNormRopeConcatBackward
extends: _two_streams
page: ops-transformer/posembedding/norm_rope_concat_grad/docs/aclnnNormRopeConcatBackward.md
header: aclnn_norm_rope_concat_grad.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
lead: query
params:
  gradQueryOutput: {in: tensor, like: query, dtype: query.dtype, shape: "joined[0]"}
  gradKeyOutput: {in: tensor, like: query, dtype: query.dtype, shape: "joined[1]"}
  gradValueOutput: {in: tensor, like: query, dtype: query.dtype, shape: "joined[1]"}
  query: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: 4, strided: true}
  key: {in: tensor, like: query, dtype: query.dtype}
  encoderQuery: {in: tensor, optional: true, like: query, dtype: query.dtype}
  encoderKey: {in: tensor, optional: true, like: query, dtype: query.dtype}
  normQueryWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normQueryMean: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[0]"}
  normQueryRstd: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[0]"}
  normKeyWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normKeyMean: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[1]"}
  normKeyRstd: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[1]"}
  normAddedQueryWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normAddedQueryMean: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[2]"}
  normAddedQueryRstd: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[2]"}
  normAddedKeyWeight: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 1, shape: "[head_size]"}
  normAddedKeyMean: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[3]"}
  normAddedKeyRstd: {in: tensor, optional: true, dtypes: [FLOAT], rank: 4, strided: true, shape: "by_row[3]"}
  ropeSin: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 2}
  ropeCos: {in: tensor, optional: true, like: query, dtype: query.dtype, rank: 2}
  normType: {in: int64, choices: [0, 1, 2]}
  normAddedType: {in: int64, choices: [0, 1, 2]}
  ropeType: {in: int64, choices: [0, 1, 2]}
  concatOrder: {in: int64, choices: [0, 1]}
  gradQuery: {out: tensor, like: query, dtype: query.dtype, strided: false, shape: query.shape}
  gradKey: {out: tensor, like: query, dtype: query.dtype, strided: false, shape: key.shape}
  gradValue: {out: tensor, like: query, dtype: query.dtype, strided: false, shape: key.shape}
  gradEncoderQuery:
    {out: tensor, optional: true, like: query, dtype: query.dtype, strided: false, shape: encoderQuery.shape}
  gradEncoderKey:
    {out: tensor, optional: true, like: query, dtype: query.dtype, strided: false, shape: encoderKey.shape}
  gradEncoderValue:
    {out: tensor, optional: true, like: query, dtype: query.dtype, strided: false, shape: encoderKey.shape}
  gradNormQueryWeight:
    {out: tensor, optional: true, like: query, dtype: query.dtype, strided: false, rank: 1, shape: "[head_size]"}
  gradNormQueryBias: {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
  gradNormKeyWeight: {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
  gradNormKeyBias: {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
  gradNormAddedQueryWeight:
    {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
  gradNormAddedQueryBias:
    {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
  gradNormAddedKeyWeight:
    {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
  gradNormAddedKeyBias:
    {out: tensor, optional: true, like: gradNormQueryWeight, dtype: query.dtype, shape: "[head_size]"}
let:
  norm_types: "[0, 1, 2]"
  upstream: "[gradQueryOutput, gradKeyOutput, gradValueOutput]"
  saved: "[[weight, mean, root] for weight, mean, root in zip(weights, means, inverse_roots)]"
  affine_gradients: >-
    [gradNormQueryWeight, gradNormKeyWeight, gradNormAddedQueryWeight, gradNormAddedKeyWeight,
     gradNormQueryBias, gradNormKeyBias, gradNormAddedQueryBias, gradNormAddedKeyBias]
rules:
  statistics-given:
    holds: all(one is not null for one, kind in zip(means + inverse_roots, kinds * 2) if kind != 0)
    says: each norm has its statistics
    witness: {normType: 1, normKeyMean: "null"}
  gradients-given:
    holds: >-
      all((one is not null) == (kind == 2) for one, kind in zip(affine_gradients, kinds * 2)) and
      all((one is null) == (x is null) for one, x in
          [[gradEncoderQuery, encoderQuery], [gradEncoderKey, encoderKey], [gradEncoderValue, encoderKey]])
    says: just the encoder's tensors and the affine norms of the call have gradients
    witness: {normType: 2, gradNormKeyBias: "null"}
errors:
  161002: ["*[!e]-dtype", gradValue-dtype, gradEncoderValue-dtype]
draw:
  normQueryMean: by_row[0] if kinds[0] else null
  normQueryRstd: by_row[0] if kinds[0] else null
  normKeyMean: by_row[1] if kinds[1] else null
  normKeyRstd: by_row[1] if kinds[1] else null
  normAddedQueryMean: by_row[2] if kinds[2] else null
  normAddedQueryRstd: by_row[2] if kinds[2] else null
  normAddedKeyMean: by_row[3] if kinds[3] else null
  normAddedKeyRstd: by_row[3] if kinds[3] else null
  gradEncoderQuery: null if encoderQuery is null else encoderQuery.shape
  gradEncoderKey: encoderKey.shape if has_encoder else null
  gradEncoderValue: encoderKey.shape if has_encoder else null
  gradNormQueryWeight: "[drawn_size] if kinds[0] == 2 else null"
  gradNormQueryBias: "[drawn_size] if kinds[0] == 2 else null"
  gradNormKeyWeight: "[drawn_size] if kinds[1] == 2 else null"
  gradNormKeyBias: "[drawn_size] if kinds[1] == 2 else null"
  gradNormAddedQueryWeight: "[drawn_size] if kinds[2] == 2 else null"
  gradNormAddedQueryBias: "[drawn_size] if kinds[2] == 2 else null"
  gradNormAddedKeyWeight: "[drawn_size] if kinds[3] == 2 else null"
  gradNormAddedKeyBias: "[drawn_size] if kinds[3] == 2 else null"
data: rotary_concat.telling_statistics(inputs, means)
oracle: rotary_concat.backward(upstream, inputs, saved, kinds, ropeCos, ropeSin, ropeType, concatOrder)
kernel: rotary_concat_kernel.backward(upstream, inputs, saved, kinds, ropeCos, ropeSin, ropeType, concatOrder)
faults: {concat-gradient-not-centred: specialised-path}
example:
  args:
    gradQueryOutput: {shape: [1, 10, 8, 6], dtype: FLOAT}
    gradKeyOutput: {shape: [1, 10, 8, 6], dtype: FLOAT}
    gradValueOutput: {shape: [1, 10, 8, 6], dtype: FLOAT}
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
    gradQuery: {shape: [1, 5, 10, 6], dtype: FLOAT}
    gradKey: {shape: [1, 5, 10, 6], dtype: FLOAT}
    gradValue: {shape: [1, 5, 10, 6], dtype: FLOAT}
    gradEncoderQuery: {shape: [1, 3, 10, 6], dtype: FLOAT}
    gradEncoderKey: {shape: [1, 3, 10, 6], dtype: FLOAT}
    gradEncoderValue: {shape: [1, 3, 10, 6], dtype: FLOAT}
    gradNormQueryWeight: {shape: [6], dtype: FLOAT}
    gradNormQueryBias: {shape: [6], dtype: FLOAT}
    gradNormKeyWeight: {shape: [6], dtype: FLOAT}
    gradNormKeyBias: {shape: [6], dtype: FLOAT}
    gradNormAddedQueryWeight: {shape: [6], dtype: FLOAT}
    gradNormAddedQueryBias: {shape: [6], dtype: FLOAT}
    gradNormAddedKeyWeight: {shape: [6], dtype: FLOAT}
    gradNormAddedKeyBias: {shape: [6], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  ropeSin: The page does not say which rows a short table rotates. The first and the last both pass.
  ropeType: >-
    The formula for halves interleaves them and alternates the signs, which is not the gradient of
    aclnnNormRopeConcat. That gradient is demanded.
earlier:
  "9.0":
    params:
      gradQueryOutput gradKeyOutput gradValueOutput ropeSin ropeCos: {strided: false}
      query key encoderQuery encoderKey: {strided: false}
      normQueryWeight normQueryMean normQueryRstd: {strided: false}
      normKeyWeight normKeyMean normKeyRstd: {strided: false}
      normAddedQueryWeight normAddedQueryMean normAddedQueryRstd: {strided: false}
      normAddedKeyWeight normAddedKeyMean normAddedKeyRstd: {strided: false}
  "8.5": {page: null}
