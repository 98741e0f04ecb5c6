format: 1
op: aclnnLightningIndexerV2
extends: indexer
page: ops-transformer/attention/lightning_indexer_v2/docs/aclnnLightningIndexerV2.md
header: aclnn_lightning_indexer_v2.h
products: ["950", a3, a2]
params:
  q: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  k: {in: tensor, like: q, strided: true, dtype: q.dtype}
  w: {in: tensor, dtypes: [FLOAT], rank: [2, 3], shape: "q.shape[:-1]"}
  cuSeqlensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cuSeqlensKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  sequsedKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cmpResidualKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  outputIdxOffsetOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, shape: "[batch]"}
  metadataOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 1
    shape: "[1024]"
    output_of: >-
      aclnnLightningIndexerV2Metadata(cuSeqlensQOptional, cuSeqlensKOptional, sequsedQOptional, sequsedKOptional,
      cmpResidualKOptional, heads, 1, 128, topk, batch, maxSeqlenQ if packed else longest_q,
      longest_k if layoutK == 'BSND' else -1, layoutQ, layoutK, maskMode, cmpRatio, made)
  topk: {in: int64}
  maxSeqlenQ: {in: int64}
  layoutQ: {in: string, choices: [BSND, TND]}
  layoutK: {in: string, choices: [BSND, TND, PA_BBND]}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  returnValue: {in: int64, choices: [0, 1]}
  sparseIndices: {out: tensor, dtypes: [INT32], rank: [3, 4], shape: selected}
  sparseValues: {out: tensor, dtypes: [FLOAT], rank: [3, 4], shape: selected}
let:
  iq: q
  ik: k
  iw: w
  totals_q: cuSeqlensQOptional
  totals_k: cuSeqlensKOptional
  used_q: sequsedQOptional
  used_k: sequsedKOptional
  kept: topk
  names: >-
    ['q', 'k', 'w', 'cuSeqlensQOptional', 'cuSeqlensKOptional', 'sequsedQOptional', 'sequsedKOptional',
     'cmpResidualKOptional', 'blockTableOptional']
  full: product == '950'
  layout_q: layoutQ
  layout_k: layoutK
  mask: maskMode
  ratio: cmpRatio
  ratios: "[1, 1, 2, 3, 4, 4, 128]"
  head_counts: range(1, 65)
  most_kept: 8192 if full else 2048
  large_counts: "[3072, 4096, 5120, 6144, 7168, 8192]"
rules:
  longest-query:
    holds: maxSeqlenQ == -1 or (longest_q <= maxSeqlenQ <= iq.shape[0] if packed else maxSeqlenQ == longest_q)
    says: maxSeqlenQ is -1, or the length of the longest sequence of queries
  longest-query-unused: {holds: maxSeqlenQ == -1, products: [a3, a2], says: maxSeqlenQ is -1}
  inputs-of-950:
    holds: sequsedQOptional is null and outputIdxOffsetOptional is null and (paged or sequsedKOptional is null)
    products: [a3, a2]
    says: there is no sequsedQOptional or outputIdxOffsetOptional, and only a paged cache has sequsedKOptional
    witness: {sequsedQOptional: "[batch]"}
  metadata-given: {holds: metadataOptional is not null, products: ["950"], says: metadataOptional is not null}
  table-at-most-1024:
    holds: max(table.shape) <= 1024
    when: table is not null
    says: neither axis of the block table exceeds 1,024
    witness: {fixed: "[['block', 16], ['batch', 1], ['keys', 16400]]"}
errors:
  161001: [q-null, k-null, w-null, sparseIndices-null, sparseValues-null]
  161002: ["*-dtype", "*-format"]
compared: [longest-query-unused, block-size, table-at-most-1024]
draw:
  metadataOptional: "[1024] if full or chance(0.5) else null"
  returnValue: pick([1, 1, 0])
sample: >-
  indexer_sample.second_top(lead.rank, names, ['layoutQ', 'layoutK', 'maskMode', 'cmpRatio', 'maxSeqlenQ'], head_counts,
  large_counts, ratios, ['PA_BBND'], full, fixed)
data: indexer_data.for_top(call, names, maxSeqlenQ, offset=outputIdxOffsetOptional)
kernel: indexer_kernel.top(call, kept, FLOAT, offset=outputIdxOffsetOptional)
faults:
  residual-ignored: specialised-path
  odd-head-dropped: tail
  scores-in-16-bits: precision
oracle: indexer_top.top(call, kept, FLOAT, 'sparseIndices' if returnValue else null, true, offset=outputIdxOffsetOptional)
example:
  args:
    q: {shape: [2, 64, 16, 128], dtype: FLOAT16}
    k: {shape: [2, 32, 1, 128], dtype: FLOAT16}
    w: {shape: [2, 64, 16], dtype: FLOAT}
    cuSeqlensQOptional: null
    cuSeqlensKOptional: null
    sequsedQOptional: null
    sequsedKOptional: null
    cmpResidualKOptional: {shape: [2], dtype: INT32, data: [2, 2]}
    blockTableOptional: null
    outputIdxOffsetOptional: null
    metadataOptional: null
    topk: 32
    maxSeqlenQ: 64
    layoutQ: BSND
    layoutK: BSND
    maskMode: 3
    cmpRatio: 4
    returnValue: 0
    sparseIndices: {shape: [2, 64, 1, 32], dtype: INT32}
    sparseValues: {shape: [2, 64, 1, 32], dtype: FLOAT}
  result: {}  # the page prints none, and its data is constant
errata:
  k: A block has 1 to 1,024 tokens and is "aligned to 32 bytes". Multiples of 16 are valid, and other sizes are open.
  cmpRatio: >-
    The page does not say where the mask lies among compressed keys. The pages of the PyTorch
    interface do: S2 * ratio + residual tokens came before compression, and a key is seen once all its tokens are.
  sparseIndices: The page gives the keys no order, so any passes.
earlier:
  "9.1":
    products: [a3, a2]
    params:
      metadataOptional: {output_of: null}
      returnValue: {in: bool, choices: null}
    let: {ratios: "[1, 1, 4, 4, 128]"}
    rules:
      ratio-in-range: {holds: "cmpRatio in [1, 4, 128]", says: "cmpRatio is 1, 4 or 128"}
      metadata-given: null
      no-metadata:
        holds: metadataOptional is null
        says: metadataOptional is null, since no API makes it on these products
        witness: {metadataOptional: "[1024]"}
    untestable:
      "metadataOptional-*": &unused no valid call of this release has the tensor
      "outputIdxOffsetOptional-*": *unused
      "sequsedQOptional-*": *unused
    draw: {metadataOptional: "null", returnValue: chance(0.7)}
    errata:
      sparseValues.dtypes: The table says INT32 for scores that are filled with -inf.
      layoutK: The paged layout is PA_BBND in this parameter's row, and PA_BSND elsewhere.
  "9.0": {page: null}
