format: 1
op: aclnnSparseFlashMlaGrad
extends: mla
page: ops-transformer/attention/sparse_flash_mla_grad/docs/aclnnSparseFlashMlaGrad.md
header: aclnn_sparse_flash_mla_grad.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: [950]
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  dOut: {in: tensor, like: query, dtype: query.dtype, shape: query.shape}
  out: {in: tensor, like: query, dtype: query.dtype, shape: query.shape, values: {duplicates: false}}
  lse: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, shape: lse_shape, values: {duplicates: false}}
  oriKvOptional: {in: tensor, optional: true, like: query, dtype: query.dtype}
  cmpKvOptional: {in: tensor, optional: true, like: query, dtype: query.dtype}
  oriSparseIndicesOptional: {in: tensor, optional: true, dtypes: [INT32], rank: [3, 4], strided: true}
  cmpSparseIndicesOptional: {in: tensor, optional: true, like: oriSparseIndicesOptional}
  cuSeqlensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true}
  cuSeqlensOriKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  cuSeqlensCmpKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedQOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]"}
  sequsedOriKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedCmpKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  cmpResidualKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]"}
  oriTopkLengthOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, rank: [2, 3]}
  cmpTopkLengthOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, rank: [2, 3]}
  sinksOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true, shape: "[heads]"}
  metadataOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 1
    shape: "[1024]"
    output_of: >-
      aclnnSparseFlashMlaGradMetadata(
        cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional, sequsedQOptional, sequsedOriKvOptional,
        sequsedCmpKvOptional, cmpResidualKvOptional, oriTopkLengthOptional, cmpTopkLengthOptional, heads, 1, 512,
        batch, longest_query, longest[0], longest[1], slots[0], slots[1], cmpRatio, oriMaskMode,
        cmpMaskMode, oriWinLeft, oriWinRight, layoutQOptional, layoutKvOptional, true, present[1], made)
  scaleValue: {in: double}
  cmpRatio: {in: int64}
  oriMaskMode: {in: int64, choices: [0, 3, 4]}
  cmpMaskMode: {in: int64, choices: [0, 3]}
  oriWinLeft: {in: int64, choices: [127]}
  oriWinRight: {in: int64, choices: [0]}
  layoutQOptional: {in: string, optional: true, choices: [BSND, TND]}
  layoutKvOptional: {in: string, optional: true, choices: [BSND, TND]}
  dQueryOut: {out: tensor, like: query, dtype: query.dtype, shape: query.shape}
  dOriKvOutOptional: {out: tensor, optional: true, like: query, dtype: query.dtype, shape: oriKvOptional.shape}
  dCmpKvOutOptional: {out: tensor, optional: true, like: query, dtype: query.dtype, shape: cmpKvOptional.shape}
  dSinksOutOptional: {out: tensor, optional: true, like: sinksOptional, shape: "[heads]"}
  oriSoftmaxL1NormOptional: {out: tensor, optional: true, like: lse}
  cmpSoftmaxL1NormOptional: {out: tensor, optional: true, like: lse, shape: cmpSparseIndicesOptional.shape}
let:
  queries: query
  scale: scaleValue
  key_width: 512
  tables: "[null, null]"
  descales: "[null] * 3"
  packing: 0
  is_950: product == '950'
  limits: >-
    [[[mask, 3, 0, kind] for mask in ([4, 4, 3] if is_950 else [4]) for kind in range(3)]
     + ([[0, 0, 0, kind] for kind in range(3)] if is_950 else []),
     [1, 2, 3, 5, 8, 17, 32, 64, 100, 128], [[128, 128, 2, 3, 16], [4]], [], [127, 0], null, [],
     ['residual-if-causal'] + (['used-keys', 'used-queries'] if is_950 else [])]
left_out:
  selected-original-keys:
    when: selects[0]
    says: indices of original keys, which one row calls ineffective and others give a length and an output
rules:
  window-in-range: null
  original-indices-fit: null
  masks-of-product:
    holds: masks == [4, 3]
    products: [a3, a2]
    says: oriMaskMode is 4, and cmpMaskMode is 3
  unsupported-inputs-are-null:
    holds: "[sequsedQOptional, metadataOptional] + used + counts == [null] * 6"
    products: [a3, a2]
    says: used lengths, counts of keys and the metadata are not supported yet
    witness: {metadataOptional: "[1024]"}
  metadata-given:
    holds: metadataOptional is not null
    products: [950]
    says: metadataOptional is given, as in the example
  residual-given: {when: "present[1] and cmpMaskMode == 3"}
  ratio-names-scene:
    holds: cmpRatio == 4 if selects[1] else cmpRatio not in [1, 4]
    when: present[1]
    says: the scene that the formula tells by cmpRatio is the one that the table tells by the inputs
  outputs-follow-inputs:
    holds: >-
      [one is not null for one in [dOriKvOutOptional, dCmpKvOutOptional, dSinksOutOptional, oriSoftmaxL1NormOptional,
                                   cmpSoftmaxL1NormOptional]]
      == [true, present[1], sinksOptional is not null, false, selects[1]]
    says: just the inputs that are given have their outputs
  runtime-works: {untestable: no argument makes the runtime fail}
compared: [ratio-names-scene]
untestable:
  "oriSparseIndicesOptional-*": any such tensor puts a call in a mode that is left out
  "oriTopkLengthOptional-*": no valid call has this tensor
  "oriSoftmaxL1NormOptional-*": no valid call has this tensor
errors:
  161001: [query-null, dOut-null, out-null, lse-null, dQueryOut-null]
  161002:
    - query-dtype
    - "query-format"
    - "dOut-dtype"
    - "dOut-format"
    - "out-dtype"
    - "out-format"
    - "lse-dtype"
    - "lse-format"
    - "*KvOptional-dtype"
    - "*KvOptional-format"
    - "*IndicesOptional-dtype"
    - "*IndicesOptional-format"
    - "*QOptional-dtype"
    - "*QOptional-format"
    - "*LengthOptional-dtype"
    - "*LengthOptional-format"
    - "sinksOptional-dtype"
    - "sinksOptional-format"
    - "metadataOptional-dtype"
    - "metadataOptional-format"
  361001: [runtime-works]
  561002:
    - "*-choice"
    - ratio-in-range
    - masks-of-product
    - head-count
    - one-key-head
    - head-size
    - ranks-fit-layouts
    - batches-agree
    - query-rank
    - dOut-shape
    - out-shape
    - lse-shape
    - sinksOptional-shape
    - compressed-indices-fit
    - lengths-fit
sample: mla_sample.gradient(limits, lead.rank)
draw:
  sinksOptional: "[heads]"
  metadataOptional: "[1024] if is_950 else null"
  dOriKvOutOptional: oriKvOptional.shape
  dCmpKvOutOptional: cmpKvOptional.shape if present[1] else null
  dSinksOutOptional: "[heads]"
  oriSoftmaxL1NormOptional: "null"
  cmpSoftmaxL1NormOptional: cmpSparseIndicesOptional.shape if selects[1] else null
data: mla_data.backward(operands)
oracle: mla.backward(operands, dOut, out, lse, cmpSoftmaxL1NormOptional)
kernel: mla_kernel.backward(operands, dOut, out, lse)
faults:
  mla-sink-gradient-of-last-query: synchronisation
  mla-scattered-gradient-overwrites: synchronisation
  mla-key-gradient-unscaled: specialised-path
  mla-value-gradient-lost: specialised-path
  mla-weights-summed: specialised-path
errata:
  metadataOptional.strided: The table allows a view, into which the operator that makes it cannot write.
  cmpSparseIndicesOptional: >-
    The page does not say what fills the line of a query that sees fewer than K2 keys. Here it is -1, as on the
    pages of the forward operators.
  example: It is valid only on 950, since it passes the metadata, and its sinks overflow beside its log-sum-exp.
earlier:
  "9.1":
    products: [a3, a2]
    deterministic_on_request: false
    rules: {counts-given: null, counts-fit: null}
    untestable:
      "seqused*-*": no valid call has this tensor
      "cmpTopkLengthOptional-*": no valid call has this tensor
      "metadataOptional-*": no valid call has this tensor
    errors: {561002: null}
  "9.0": {page: null}
