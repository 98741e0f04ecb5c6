format: 1
op: aclnnSparseFlashMlaSoftmaxL1Norm
extends: aclnn
page: ops-transformer/attention/sparse_flash_mla_softmax_l1_norm/docs/aclnnSparseFlashMlaSoftmaxL1Norm.md
header: aclnn_sparse_flash_mla_softmax_l1_norm.h
products: [950]
params:
  q: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  k: {in: tensor, like: q, dtype: q.dtype}
  softmaxLse: {in: tensor, like: q, dtypes: [FLOAT], shape: lse_shape, values: {duplicates: false}}
  sparseIndicesOptional: {in: tensor, optional: true, like: q, dtypes: [INT32], values: {duplicates: false}}
  cuSeqlensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, values: {duplicates: false}}
  cuSeqlensKOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch + 1]", values: {duplicates: false}}
  sequsedQOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]", values: {duplicates: false}}
  sequsedKOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]", values: {duplicates: false}}
  cmpResidualKOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]", values: {duplicates: false}}
  topkLengthOptional:
    in: tensor
    optional: true
    like: cuSeqlensQOptional
    rank: [2, 3]
    shape: token_axes + [1]
    values: {duplicates: false}
  metadataOptional:
    in: tensor
    optional: true
    like: cuSeqlensQOptional
    shape: "[64]"
    output_of: >-
      aclnnSparseFlashMlaSoftmaxL1NormMetadata(
        cuSeqlensQOptional, cuSeqlensKOptional, sequsedQOptional, sequsedKOptional, cmpResidualKOptional,
        topkLengthOptional, batch, q.shape[-3], keys, heads, 1, 512, columns if selects else 0, cmpRatio, maskMode,
        layoutQOptional, layoutKOptional, made)
  softmaxScale: {in: double}
  maxSeqlenK: {in: int64}
  cmpRatio: {in: int64}
  maskMode: {in: int64, choices: [0, 3]}
  layoutQOptional: {in: string, optional: true, choices: [BSND, TND]}
  layoutKOptional: {in: string, optional: true, choices: [BSND, TND]}
  softmaxL1Norm: {out: tensor, like: softmaxLse, shape: "token_axes + [1, columns]"}
let:
  is_packed: layoutQOptional == 'TND'
  token_axes: q.shape[:-2]
  heads: q.shape[-2]
  keys: k.shape[-3]
  batch: cuSeqlensQOptional.numel - 1 if is_packed else q.shape[0]
  lse_shape: token_axes[:-1] + [1, token_axes[-1], heads]
  selects: sparseIndicesOptional is not null and sparseIndicesOptional.numel > 0
  columns: sparseIndicesOptional.shape[-1] if selects else keys
  ends: "[cuSeqlensQOptional, cuSeqlensKOptional]"
  operands: >-
    [q, cuSeqlensQOptional, sequsedQOptional, null,
     [k, sparseIndicesOptional, null, cuSeqlensKOptional, sequsedKOptional, topkLengthOptional, null, maskMode],
     cmpResidualKOptional, null, softmaxScale, cmpRatio, [-1, -1], null, 0]
  limits: >-
    [[[0, mask, 0, kind] for mask in [0, 3] for kind in [1, 2]], [1, 2, 3, 5, 8, 17, 32, 64, 100, 128],
     [[1, 1, 3, 4, 128], [1, 4]], [], null, null, [], ['used-keys', 'used-queries']]
rules:
  sizes-fit:
    holds: 1 <= heads <= 128 and q.shape[-1] == 512 and k.shape[-2:] == [1, 512] and k.numel > 0
    says: N1 is from 1 to 128, N2 is 1, D is 512, and k is not empty
  layouts-agree:
    holds: layoutQOptional is not null and layoutQOptional == layoutKOptional
    says: both layouts are given and the same
  shapes-fit-layout:
    holds: q.rank == k.rank == (3 if is_packed else 4) and (is_packed or k.shape[0] == batch)
    says: q and k have three axes in TND, and in BSND four with the same B
  ends-given:
    holds: null not in ends and batch > 0 if is_packed else ends == [null, null]
    says: just TND has cumulative lengths
  residual-given:
    holds: cmpResidualKOptional is not null
    when: maskMode == 3 and cmpRatio != 1
    says: causal keys that are compressed have a residual
  counts-given:
    holds: (topkLengthOptional is not null) == (selects and maskMode == 0)
    says: just the keys that are selected without a mask have a count for each query
  indices-fit:
    holds: sparseIndicesOptional.shape[:-1] == token_axes + [1]
    when: selects
    says: sparseIndicesOptional has a line for each query
  a-slot-for-each-key:
    holds: columns == keys
    says: K is S2 or T2, so that the formula and the table give the output the same shape
  longest-is-all-keys:
    holds: maxSeqlenK == keys
    says: maxSeqlenK is S2 or T2, as in the example
  metadata-given: {holds: metadataOptional is not null, says: metadataOptional is given}
  ratio-in-range: {holds: 1 <= cmpRatio <= 128, says: cmpRatio is from 1 to 128}
compared: [a-slot-for-each-key]
errors:
  161001: ["*-null"]
  161002: ["[qkcmt]*-dtype", softmaxLse-dtype, "s[pe]*-dtype"]
interchangeable: [161001, 161002]
dims:
  batch: batch
  queries: prod(token_axes)
  heads: heads
  keys: keys
sample: mla_sample.weights(limits, lead.rank)
draw:
  metadataOptional: "[64]"
data: mla_data.weights(operands)
oracle: mla.mean_weights(operands, softmaxLse, softmaxL1Norm)
kernel: mla_kernel.mean_weights(operands, softmaxLse, softmaxL1Norm)
faults:
  mla-residual-ignored: specialised-path
  mla-open-group-seen: tail
  mla-indices-shared-by-pairs: specialised-path
  mla-first-keys-for-indices: specialised-path
  mla-weights-summed: specialised-path
  mla-weights-of-first-64-heads: tail
example:
  args:
    q: {shape: [16, 128, 512], dtype: FLOAT16}
    k: {shape: [2048, 1, 512], dtype: FLOAT16}
    softmaxLse: {shape: [1, 16, 128], dtype: FLOAT}
    sparseIndicesOptional: null
    cuSeqlensQOptional: {shape: [2], dtype: INT32, data: [0, 16]}
    cuSeqlensKOptional: {shape: [2], dtype: INT32, data: [0, 2048]}
    sequsedQOptional: null
    sequsedKOptional: null
    cmpResidualKOptional: {shape: [1], dtype: INT32, data: [0]}
    topkLengthOptional: null
    metadataOptional: {shape: [64], dtype: INT32}
    softmaxScale: 0.088388
    maxSeqlenK: 2048
    cmpRatio: 128
    maskMode: 3
    layoutQOptional: TND
    layoutKOptional: TND
    softmaxL1Norm: {shape: [16, 1, 2048], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  metadataOptional.strided: The table allows a view, into which the operator that makes it cannot write.
  prototype: >-
    The prototype and the table lack maxSeqlenK, which the example passes and the page of the PyTorch function has.
    The repository has no header, so nothing settles it, and a call is safe only where the installed header declares
    the example's parameters, as here. A header that declares others stops every call.
  cuSeqlensQOptional.strided: The table allows views of the lengths, which the operator that makes the metadata does not.
  softmaxL1Norm: Its row calls it empty without indices, but the formula and the example fill it there.
  maskMode: The page has no formula. Compressed keys are causal as on the page of aclnnSparseFlashMla.
  sparseIndicesOptional: A slot without a key holds -1, as on the pages of the forward operators.
earlier:
  "9.1": {page: null}
