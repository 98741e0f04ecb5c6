format: 1
op: aclnnSparseFlashMlaSoftmaxL1NormMetadata
extends: aclnn
page: ops-transformer/attention/sparse_flash_mla_softmax_l1_norm_metadata/docs/aclnnSparseFlashMlaSoftmaxL1NormMetadata.md
header: aclnn_sparse_flash_mla_softmax_l1_norm_metadata.h
products: [950]
params:
  cuSeqLensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cuSeqLensKOptional: {in: tensor, optional: true, like: cuSeqLensQOptional}
  seqUsedQOptional: {in: tensor, optional: true, like: cuSeqLensQOptional}
  seqUsedKOptional: {in: tensor, optional: true, like: cuSeqLensQOptional}
  cmpResidualKOptional: {in: tensor, optional: true, like: cuSeqLensQOptional}
  topkLengthOptional: {in: tensor, optional: true, like: cuSeqLensQOptional, rank: [2, 3]}
  batchSize: {in: int64}
  maxSeqLenQ: {in: int64}
  maxSeqLenK: {in: int64}
  numHeadsQ: {in: int64}
  numHeadsK: {in: int64}
  headDim: {in: int64}
  topk: {in: int64}
  cmpRatio: {in: int64}
  maskMode: {in: int64, choices: [0, 3]}
  layoutQ: {in: string, optional: true, choices: [BSND, TND]}
  layoutK: {in: string, optional: true, choices: [BSND, TND]}
  metadata: {out: tensor, dtypes: [INT32], rank: 1, shape: "[64]"}
let:
  is_packed: layoutQ == 'TND'
  ends: "[cuSeqLensQOptional, cuSeqLensKOptional]"
  of_sequences: "[seqUsedQOptional, seqUsedKOptional, cmpResidualKOptional]"
  has_ends: "[one is not null and one.numel > 0 for one in ends]"
  has_counts: topkLengthOptional is not null and topkLengthOptional.numel > 0
  batch: batchSize if batchSize > 0 or not is_packed else cuSeqLensQOptional.numel - 1
rules:
  sizes-not-negative:
    holds: min(maxSeqLenQ, maxSeqLenK, topk) >= 0
    says: neither a longest length nor topk is negative
  batch-not-negative:
    holds: batchSize >= 0
    when: is_packed
    says: batchSize is not negative, as its row says against the constraints
  sizes-given:
    holds: min(batchSize, maxSeqLenQ, maxSeqLenK) > 0
    when: layoutQ == 'BSND' and layoutK == 'BSND'
    says: in BSND, batchSize and both longest lengths are positive
  heads-fit:
    holds: min(numHeadsQ, numHeadsK, headDim) > 0 and numHeadsQ % numHeadsK == 0
    says: the heads and their size are positive, and numHeadsK divides numHeadsQ
  ratio-in-range: {holds: 1 <= cmpRatio <= 128, says: cmpRatio is from 1 to 128}
  layouts-agree: {holds: layoutQ is not null and layoutQ == layoutK, says: "both layouts are given and the same, as the page advises"}
  ends-given:
    holds: all(has_ends) and batch > 0 if is_packed else not any(has_ends)
    says: just TND has cumulative lengths
  lengths-fit:
    holds: >-
      all(one is null or one.numel in [0, batch + 1] for one in ends)
      and all(one is null or one.numel in [0, batch] for one in of_sequences)
    says: cumulative lengths have B + 1 elements, and the others B
  residual-given:
    holds: cmpResidualKOptional is not null and cmpResidualKOptional.numel > 0
    when: maskMode == 3 and cmpRatio != 1
    says: causal keys that are compressed have a residual
  counts-fit:
    holds: >-
      not (maskMode == 0 and topk > 0) if not has_counts else topkLengthOptional.shape[-1] == numHeadsK
      and (topkLengthOptional.rank == 2 if is_packed else topkLengthOptional.shape[:-1] == [batch, maxSeqLenQ])
    says: keys that are selected without a mask have a count for each query and key head
errors:
  161001: [metadata-null]
  161002: ["*Optional-dtype", "*-choice", sizes-not-negative, sizes-given, heads-fit, ratio-in-range]
dims:
  batch: batch
  queries: maxSeqLenQ
draw:
  layoutQ: pick(['BSND', 'TND'])
  layoutK: layoutQ
  count: size()
  batchSize: pick([0, count]) if is_packed else count
  maxSeqLenQ: size() + pick([0, 0, 30, 1000])
  maxSeqLenK: size() + pick([0, 500])
  numHeadsK: pick([1, 1, 1, 2])
  numHeadsQ: numHeadsK * pick([1, 3, 16, 64])
  headDim: pick([512, 512, 128])
  topk: pick([0, 7, 512])
  cmpRatio: pick([1, 4, 128, between(1, 128)])
  maskMode: pick([0, 3])
  cuSeqLensQOptional: "[count + 1] if is_packed else null"
  cuSeqLensKOptional: "[count + 1] if is_packed else null"
  seqUsedQOptional: pick([null, [count]])
  seqUsedKOptional: pick([null, [count]])
  cmpResidualKOptional: "[count] if maskMode == 3 and cmpRatio != 1 else null"
  topkLengthOptional: >-
    null if maskMode != 0 or topk == 0 else ([maxSeqLenQ] if is_packed else [count, maxSeqLenQ]) + [numHeadsK]
data: >-
  mla_data.split(
    batch,
    [[maxSeqLenQ, 'cuSeqLensQOptional', ends[0], 'seqUsedQOptional', seqUsedQOptional],
     [maxSeqLenK, 'cuSeqLensKOptional', ends[1], 'seqUsedKOptional', seqUsedKOptional]],
    [['cmpResidualKOptional', cmpResidualKOptional, cmpRatio]], [['topkLengthOptional', topkLengthOptional, topk + 1]])
oracle: mla.strided_split(ends[0] if is_packed else null, seqUsedQOptional, batch * maxSeqLenQ)
kernel: mla_kernel.strided_split(ends[0] if is_packed else null, seqUsedQOptional, batch * maxSeqLenQ)
faults:
  mla-split-counts-padding: specialised-path
  mla-split-counts-long-cores: tail
errata:
  example: It has maskMode 3 and cmpRatio 4 without the residual that the table demands for them.
earlier:
  "9.1": {page: null}
