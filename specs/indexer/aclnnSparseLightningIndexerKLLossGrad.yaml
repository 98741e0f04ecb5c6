format: 1
op: aclnnSparseLightningIndexerKLLossGrad
extends: indexer
page: ops-transformer/attention/sparse_lightning_indexer_kl_loss_grad/docs/aclnnSparseLightningIndexerKLLossGrad.md
header: aclnn_sparse_lightning_indexer_kl_loss_grad.h
products: ["950", a3, a2]
deterministic: false
deterministic_on_request: true
params:
  q: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  k: {in: tensor, like: q, dtype: q.dtype}
  w: {in: tensor, dtypes: [FLOAT], rank: [2, 3], shape: "q.shape[:-1]"}
  sparseIndices: {in: tensor, dtypes: [INT32], rank: [3, 4]}
  attnSoftmaxL1Norm: {in: tensor, dtypes: [FLOAT], rank: [3, 4], shape: sparseIndices.shape}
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
      aclnnSparseLightningIndexerKLLossGradMetadata(cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional,
      seqUsedKOptional, cmpResidualKOptional, batch, 0 if packed else longest_q, 0 if packed else longest_k, heads, 1,
      128, kept,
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
  full: product == '950'
  head_counts: range(1, 129) if full else [8, 16, 32, 64]
  most: "[null, null, null] if full else [256, 8192, 524288]"
  kept: sparseIndices.shape[-1]
  counts: "[] if full else [512, 1024, 2048, 4096, 8192]"
rules:
  batch-within-limit: {products: [a3, a2]}
  queries-within-limit: {products: [a3, a2]}
  keys-within-limit: {products: [a3, a2]}
  a-token-for-each:
    holds: min(q.shape[0], k.shape[0]) >= batch
    when: packed
    says: each sequence can have a query and a key
    witness: {cuSeqLensQOptional: "[q.shape[0] + 2]", cuSeqLensKOptional: "[q.shape[0] + 2]"}
  indices-for-each:
    holds: sparseIndices.shape[:-1] == rows + [k.shape[-2]]
    says: sparseIndices has a row for each query
  kept-count:
    holds: 1 <= kept <= 2048 if full else kept in counts
    says: K is one that the page lists for the product
    witness: {fixed: "[['count', 3072]]"}
  lengths-of-950:
    holds: used_q is null and used_k is null and residual is null
    products: [a3, a2]
    says: there are no used lengths or residuals, which the Metadata operator lacks here
    witness: {seqUsedQOptional: "[batch]"}
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  161001:
    [q-null, k-null, w-null, sparseIndices-null, attnSoftmaxL1Norm-null, dq-null, dk-null, dw-null, softmaxOut-null]
  161002: ["*-dtype", "*-format", "*-choice", ratio-in-range]
  361001: [runtime-works]
dims:
  kept: kept
sample: indexer_sample.with_device_lengths(lead.rank, names, head_counts, most, full, fixed, 'sparse', counts)
data: >-
  indexer_data.for_target(call, names, [[1, most[1], false, 0], [1, most[2], false, 0]], attnSoftmaxL1Norm, sparseIndices)
kernel: indexer_kernel.towards_target(call, attnSoftmaxL1Norm, sparseIndices)
faults:
  relu-passes-every-gradient: dispatch
  key-gradient-overwritten: synchronisation
  scores-in-16-bits: precision
  last-key-tile-dropped: tail
  indices-ignored: dispatch
  mask-one-token-late: null
oracle: indexer_training.towards_target(call, attnSoftmaxL1Norm, sparseIndices)
example:
  args:
    q: {shape: [16, 8, 128], dtype: FLOAT16}
    k: {shape: [4, 1, 128], dtype: FLOAT16}
    w: {shape: [16, 8], dtype: FLOAT}
    sparseIndices: {shape: [16, 1, 512], dtype: INT32}
    attnSoftmaxL1Norm: {shape: [16, 1, 512], dtype: FLOAT}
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
    softmaxOut: {shape: [16, 1, 512], dtype: FLOAT}
  result: {}  # the page prints none, and its data is constant
errata:
  seqUsedQOptional: >-
    The page gives A2 and A3 used lengths and residuals, but demands metadata from an operator that lacks them there.
    Such calls are open.
  cmpRatio: >-
    The page does not say where the mask lies among compressed keys. The pages of the PyTorch
    interface do: S2 * ratio + residual tokens came before compression, and a key is seen once all its tokens are.
earlier:
  "9.1":
    products: [a3, a2]
    deterministic_on_request: false
    params:
      metadataOptional: {optional: true}
      w dw: {dtypes: [FLOAT, FLOAT16, BF16], unclear: {a3 a2: [FLOAT16, BF16]}}
    rules:
      ratio-in-range: {holds: 0 <= cmpRatio <= 128, says: cmpRatio is 0 to 128}
      lengths-of-950: {says: "there are no used lengths or residuals, which are reserved"}
      ratio-not-zero: {holds: cmpRatio != 0, says: "cmpRatio is not 0, to which the page gives no meaning"}
    untestable:
      seqUsed*: &reserved no valid call has a reserved tensor to change
      cmpResidualKOptional-*: *reserved
      length-for-each: *reserved
    draw: {metadataOptional: "maybe([64])"}
    errata:
      w.dtypes: The table says FLOAT16 or BF16. The constraints and the example say FLOAT.
      dw.dtypes: The table says FLOAT16 or BF16. The constraints and the example say FLOAT.
  "9.0": {page: null}
