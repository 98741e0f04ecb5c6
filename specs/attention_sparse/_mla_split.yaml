# The work split of attention over original and compressed keys. An operator defines `limits`, as mla_sample.Limits.
format: 1
extends: aclnn
params:
  cuSeqlensQOptional: {values: {duplicates: false}}
  cuSeqlensOriKvOptional: {values: {duplicates: false}}
  cuSeqlensCmpKvOptional: {values: {duplicates: false}}
let:
  is_packed: layoutQOptional == 'TND'
  is_paged: layoutKvOptional in ['PA_BBND', 'PA_BNBD']
  ends: "[cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional]"
  used: "[sequsedQOptional, sequsedOriKvOptional, sequsedCmpKvOptional]"
  counts: "[oriTopkLengthOptional, cmpTopkLengthOptional]"
  longest: "[maxSeqlenQ, maxSeqlenOriKv, maxSeqlenCmpKv]"
  # An empty tensor stands for none.
  has_ends: "[one is not null and one.numel > 0 for one in ends]"
  has_used: "[one is not null and one.numel > 0 for one in used]"
  has_counts: "[one is not null and one.numel > 0 for one in counts]"
  has_residual: cmpResidualKvOptional is not null and cmpResidualKvOptional.numel > 0
  present: "[true, hasOriKv, hasCmpKv]"
  layouts: "[layoutQOptional, layoutKvOptional, layoutKvOptional]"
  counted: "[hasOriKv and oriTopk != 0 and oriMaskMode == 0, hasCmpKv and cmpTopk != 0 and cmpMaskMode == 0]"
  batch: used[0].numel if has_used[0] else ends[0].numel - 1 if is_packed and has_ends[0] else batchSize
rules:
  head-count: {holds: 1 <= numHeadsQ <= 128, says: numHeadsQ is from 1 to 128}
  query-sizes-not-negative: {holds: batchSize >= 0 and maxSeqlenQ >= 0, says: neither batchSize nor maxSeqlenQ is negative}
  key-sizes-not-negative: {holds: "min(longest[1:]) >= 0", says: no longest length of keys is negative}
  original-topk-not-negative: {holds: oriTopk >= 0, when: hasOriKv, says: oriTopk is not negative}
  compressed-topk-not-negative: {holds: cmpTopk >= 0, when: hasCmpKv, says: cmpTopk is not negative}
  ratio-in-range: {holds: 1 <= cmpRatio <= 128, when: hasCmpKv, says: cmpRatio is from 1 to 128}
  unused-ratio-is-1: {holds: cmpRatio == 1, when: not hasCmpKv, says: without compressed keys cmpRatio is 1}
  window-in-range: {holds: "min(oriWinLeft, oriWinRight) >= -1", says: each side of the window is -1 or more}
  layouts-agree:
    holds: is_paged or layoutQOptional == layoutKvOptional
    when: layoutQOptional is not null and layoutKvOptional is not null
    says: keys that are not paged have the query's layout
  layouts-given: {holds: null not in layouts, says: both layouts are given}
  ends-given:
    holds: all(has_ends[side] for side in range(3) if present[side] and layouts[side] == 'TND')
    says: each side in TND has its cumulative lengths
  paged-lengths-given:
    holds: all(has_used[side] or counted[side - 1] for side in [1, 2] if present[side])
    when: is_paged
    says: paged keys have their lengths, unless each query has a count of them
  residual-given:
    holds: has_residual
    when: hasCmpKv and cmpRatio > 1 and cmpMaskMode == 3
    says: causal keys that are compressed have a residual
  counts-given:
    holds: all(has_counts[side] for side in range(2) if counted[side])
    says: keys that are selected without a mask have a count for each query
  lengths-fit:
    holds: >-
      all(ends[side].numel == batch + 1 for side in range(3) if has_ends[side] and present[side] and layouts[side] == 'TND')
      and all(used[side].numel == batch for side in range(3) if has_used[side] and present[side])
    when: batch > 0 and (is_packed or batchSize in [0, batch])
    says: cumulative lengths have B + 1 elements, and used lengths B
  residual-fits:
    holds: cmpResidualKvOptional.numel == batch
    when: has_residual and hasCmpKv and batch > 0
    says: the residual has B elements
  counts-fit:
    holds: >-
      all(one.rank == 2 and one.shape[1] == 1 if is_packed else one.shape == [batch, maxSeqlenQ, 1]
          for one, given, wanted in zip(counts, has_counts, counted) if given and wanted)
      and (not all(has_counts + counted) or counts[0].shape == counts[1].shape)
    when: is_packed or min(batch, maxSeqlenQ) > 0
    says: counts of keys are (B, S1, 1), or (T1, 1) in TND
  batch-known:
    holds: batch > 0 and batchSize in [0, batch]
    says: there is a sequence, and a batchSize that is not 0 agrees with the lengths
  sizes-given:
    holds: all(longest[side] > 0 for side in range(3) if present[side] and layouts[side] == 'BSND')
    says: each side in BSND has its longest length
  original-keys-present: {holds: hasOriKv, says: "there are original keys, without which the attention has no call"}
  nothing-unused:
    holds: >-
      not any(has_ends[side] and not (present[side] and layouts[side] == 'TND') for side in range(3))
      and not any(has_counts[side] and not counted[side] for side in range(2))
      and (hasCmpKv or not (has_used[2] or has_residual or cmpTopk != 0))
    says: nothing is given that the layouts and the modes have no use for
  executor-is-made: {untestable: no argument keeps the executor from being made}
  task-is-added: {untestable: the driver always has a place for the size and the executor}
dims:
  batch: batch
  heads: numHeadsQ
sample: mla_sample.split(limits)
data: >-
  mla_data.split(
    batch,
    [[maxSeqlenQ, 'cuSeqlensQOptional', ends[0], 'sequsedQOptional', used[0]],
     [maxSeqlenOriKv, 'cuSeqlensOriKvOptional', ends[1], 'sequsedOriKvOptional', used[1]],
     [maxSeqlenCmpKv, 'cuSeqlensCmpKvOptional', ends[2], 'sequsedCmpKvOptional', used[2]]],
    [['cmpResidualKvOptional', cmpResidualKvOptional, cmpRatio]],
    [['oriTopkLengthOptional', counts[0], oriTopk + 1], ['cmpTopkLengthOptional', counts[1], cmpTopk + 1]])
