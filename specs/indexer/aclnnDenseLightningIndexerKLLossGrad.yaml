format: 1
op: aclnnDenseLightningIndexerKLLossGrad
extends: indexer
page: ops-transformer/attention/dense_lightning_indexer_kl_loss_grad/docs/aclnnDenseLightningIndexerKLLossGrad.md
header: aclnn_dense_lightning_indexer_kl_loss_grad.h
products: ["950"]
deterministic: false
deterministic_on_request: true
params:
  q: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  k: {in: tensor, like: q, dtype: q.dtype}
  w: {in: tensor, dtypes: [FLOAT], rank: [2, 3], strided: true, shape: "q.shape[:-1]"}
  attnSoftmaxL1Norm: {in: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, values: {duplicates: false}}
  softmaxLse: {in: tensor, like: w, shape: by_query, values: {duplicates: false}}
  cuSeqLensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cuSeqLensKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  seqUsedQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  seqUsedKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cmpResidualKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  metadataOptional:
    in: tensor
    dtypes: [INT32]
    rank: 1
    shape: "[64]"
    output_of: >-
      aclnnDenseLightningIndexerKLLossGradMetadata(cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional,
      seqUsedKOptional, cmpResidualKOptional, batch, 0 if packed else longest_q, width, heads, 1, 128,
      layout_q, layout_k, maskMode, cmpRatio, made)
  layoutQ: {in: string, choices: [BSND, TND]}
  layoutK: {in: string, choices: [BSND, TND]}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  dq: {out: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], dtype: q.dtype, shape: q.shape}
  dk: {out: tensor, like: dq, dtype: q.dtype, shape: k.shape}
  dw: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: w.shape}
  softmaxOut: {out: tensor, dtypes: [FLOAT], rank: [3, 4], shape: attnSoftmaxL1Norm.shape}
let:
  iq: q
  ik: k
  iw: w
  mask: maskMode
  ratio: cmpRatio
  names: >-
    ['q', 'k', 'w', 'cuSeqLensQOptional', 'cuSeqLensKOptional', 'seqUsedQOptional', 'seqUsedKOptional',
     'cmpResidualKOptional']
  layout_q: layoutQ
  layout_k: layoutK
  totals_q: cuSeqLensQOptional
  totals_k: cuSeqLensKOptional
  used_q: seqUsedQOptional
  used_k: seqUsedKOptional
  head_counts: range(1, 129)
  width: attnSoftmaxL1Norm.shape[-1]
rules:
  batch-within-limit: null
  queries-within-limit: null
  keys-within-limit: null
  a-token-for-each:
    holds: min(q.shape[0], k.shape[0]) >= batch
    when: packed
    says: each sequence can have a query and a key
    witness: {cuSeqLensQOptional: "[q.shape[0] + 2]", cuSeqLensKOptional: "[q.shape[0] + 2]"}
  target-covers-keys:
    holds: >-
      attnSoftmaxL1Norm.shape[:-1] == rows + [k.shape[-2]]
      and (longest_k <= width <= k.shape[0] - batch + 1 if packed else width == longest_k)
    says: attnSoftmaxL1Norm has a row for each query, as long as the longest sequence of keys
errors:
  # A missing required tensor has a row under either status, so it may get both.
  161001:
    [q-null, k-null, w-null, attnSoftmaxL1Norm-null, softmaxLse-null, dq-null, dk-null, dw-null, softmaxOut-null]
  161002:
    [q-dtype, k-dtype, w-dtype, attnSoftmaxL1Norm-dtype, softmaxLse-dtype, cuSeqLensQOptional-dtype,
     cuSeqLensKOptional-dtype, seqUsedQOptional-dtype, seqUsedKOptional-dtype, cmpResidualKOptional-dtype,
     metadataOptional-dtype]
interchangeable: [161001, 161002]
sample: indexer_sample.with_device_lengths(lead.rank, names, head_counts, [null, null, null], true, fixed, 'dense')
data: indexer_data.for_target(call, names, [[1, 0, false, 1], [1, width, true, 1]], attnSoftmaxL1Norm)
kernel: indexer_kernel.towards_target(call, attnSoftmaxL1Norm, saved=softmaxLse)
faults:
  relu-passes-every-gradient: dispatch
  key-gradient-overwritten: synchronisation
  scores-in-16-bits: precision
  last-key-tile-dropped: tail
  odd-head-dropped: tail
  residual-ignored: specialised-path
  used-keys-ignored: specialised-path
oracle: indexer_training.towards_target(call, attnSoftmaxL1Norm, saved=softmaxLse)
example:
  args:
    q: {shape: [16, 8, 128], dtype: FLOAT16}
    k: {shape: [4, 1, 128], dtype: FLOAT16}
    w: {shape: [16, 8], dtype: FLOAT}
    attnSoftmaxL1Norm: {shape: [16, 1, 4], dtype: FLOAT}
    softmaxLse: {shape: [1, 16], dtype: FLOAT}
    cuSeqLensQOptional: {shape: [2], dtype: INT32, data: [0, 16]}
    cuSeqLensKOptional: {shape: [2], dtype: INT32, data: [0, 4]}
    seqUsedQOptional: null
    seqUsedKOptional: null
    cmpResidualKOptional: null
    metadataOptional: {shape: [64], dtype: INT32}
    layoutQ: TND
    layoutK: TND
    maskMode: 3
    cmpRatio: 1
    dq: {shape: [16, 8, 128], dtype: FLOAT16}
    dk: {shape: [4, 1, 128], dtype: FLOAT16}
    dw: {shape: [16, 8], dtype: FLOAT}
    softmaxOut: {shape: [16, 1, 4], dtype: FLOAT}
  result: {}  # the page prints none, and its data is constant
errata:
  cuSeqLensQOptional.strided: &views It may be a view here, but not in the Metadata operator, so such a call is open.
  cuSeqLensKOptional.strided: *views
  seqUsedQOptional.strided: *views
  seqUsedKOptional.strided: *views
  cmpResidualKOptional.strided: *views
  metadataOptional.strided: *views
  softmaxLse: >-
    The summary has the main attention compute it. The table and the constraints name the indexer's own operator, and
    only that fits the formula.
  cmpRatio: >-
    The page does not say where the mask lies among compressed keys. The pages of the PyTorch
    interface do: S2 * ratio + residual tokens came before compression, and a key is seen once all its tokens are.
earlier:
  "9.1": {page: null}
