# Attention over original and compressed keys. An operator defines `queries`, `key_width`, `tables`, `descales`,
# `scale`, `packing`, and `limits` as mla_sample.Limits.
format: 1
extends: aclnn
params:
  # No view may repeat the elements that `data` fits to each other.
  oriKvOptional: {values: {duplicates: false}}
  cmpKvOptional: {values: {duplicates: false}}
  oriSparseIndicesOptional: {values: {duplicates: false}}
  cmpSparseIndicesOptional: {values: {duplicates: false}}
  cuSeqlensQOptional: {values: {duplicates: false}}
  cuSeqlensOriKvOptional: {values: {duplicates: false}}
  cuSeqlensCmpKvOptional: {values: {duplicates: false}}
  sequsedQOptional: {values: {duplicates: false}}
  sequsedOriKvOptional: {values: {duplicates: false}}
  sequsedCmpKvOptional: {values: {duplicates: false}}
  cmpResidualKvOptional: {values: {duplicates: false}}
  oriTopkLengthOptional: {values: {duplicates: false}}
  cmpTopkLengthOptional: {values: {duplicates: false}}
let:
  is_packed: layoutQOptional == 'TND'
  is_paged: layoutKvOptional in ['PA_BBND', 'PA_BNBD']
  token_axes: queries.shape[:-2]
  heads: queries.shape[-2]
  batch: cuSeqlensQOptional.numel - 1 if is_packed else queries.shape[0]
  lse_shape: token_axes[:-1] + [1, token_axes[-1], heads]
  # Each list has the original keys' and then the compressed ones'.
  keys: "[oriKvOptional, cmpKvOptional]"
  indices: "[oriSparseIndicesOptional, cmpSparseIndicesOptional]"
  ends: "[cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional]"
  used: "[sequsedOriKvOptional, sequsedCmpKvOptional]"
  counts: "[oriTopkLengthOptional, cmpTopkLengthOptional]"
  masks: "[oriMaskMode, cmpMaskMode]"
  present: "[one is not null and one.numel > 0 for one in keys]"
  selects: "[one is not null and one.numel > 0 for one in indices]"
  has_counts: "[one is not null and one.numel > 0 for one in counts]"
  sides: "[side for side in range(2) if present[side]]"
  slots: "[indices[side].shape[-1] if selects[side] else 0 for side in range(2)]"
  longest_query: 0 if is_packed else queries.shape[1]
  longest: "[keys[side].shape[1] if present[side] and layoutKvOptional == 'BSND' else 0 for side in range(2)]"
  of_sides: >-
    [[keys[side], indices[side], tables[side], ends[side], used[side], counts[side], descales[side + 1], masks[side]]
     for side in range(2)]
  operands: >-
    [queries, cuSeqlensQOptional, sequsedQOptional, of_sides[0], of_sides[1], cmpResidualKvOptional, sinksOptional,
     scale, cmpRatio, [oriWinLeft, oriWinRight], descales[0], packing]
rules:
  head-count: {holds: 1 <= heads <= 128, says: N1 is from 1 to 128}
  one-key-head: {holds: "all(keys[side].shape[-2] == 1 for side in sides)", says: N2 is 1}
  head-size:
    holds: queries.shape[-1] == 512 and all(keys[side].shape[-1] == key_width for side in sides)
    says: D is 512, or for packed keys the size of their row
  ranks-fit-layouts:
    holds: >-
      queries.rank == (3 if is_packed else 4)
      and all(keys[side].rank == (3 if layoutKvOptional == 'TND' else 4) for side in sides)
    says: a tensor in TND has three axes, and any other four
  layouts-given: {holds: layoutQOptional is not null and layoutKvOptional is not null, says: both layouts are given}
  layouts-agree:
    holds: is_paged or layoutQOptional == layoutKvOptional
    when: layoutQOptional is not null and layoutKvOptional is not null
    says: keys that are not paged have the query's layout
  batches-agree:
    holds: all(keys[side].shape[0] == batch for side in sides)
    when: layoutKvOptional == 'BSND'
    says: keys in BSND have the query's B
  original-keys-given: {holds: "present[0]", says: oriKvOptional is given and not empty}
  sinks-given: {holds: sinksOptional is not null, says: sinksOptional is given}
  ends-given:
    holds: >-
      (not is_packed or cuSeqlensQOptional is not null and batch > 0)
      and (layoutKvOptional != 'TND' or all(ends[side] is not null for side in sides))
    says: each tensor in TND has its cumulative lengths
  lengths-fit:
    holds: >-
      all((ends[side] is null or layoutKvOptional != 'TND' or ends[side].numel == batch + 1)
          and (used[side] is null or used[side].numel == batch) for side in sides)
    says: the keys' cumulative lengths have B + 1 elements, and their used lengths B
  residual-given:
    holds: cmpResidualKvOptional is not null
    when: present[1] and cmpRatio > 1 and cmpMaskMode == 3
    says: causal keys that are compressed have a residual
  original-indices-fit:
    holds: indices[0].shape[:-1] == token_axes + [1]
    when: selects[0]
    says: oriSparseIndicesOptional has a line for each query
  compressed-indices-fit:
    holds: indices[1].shape[:-1] == token_axes + [1]
    when: selects[1] and present[1]
    says: cmpSparseIndicesOptional has a line for each query
  counts-given:
    holds: all(has_counts[side] == (selects[side] and masks[side] == 0) for side in range(2))
    says: just the keys that are selected without a mask have a count for each query
  counts-fit:
    holds: all(counts[side].shape == token_axes + [1] for side in range(2) if has_counts[side])
    says: counts of keys are (B, S1, 1), or (T1, 1) in TND
  ratio-in-range: {holds: 1 <= cmpRatio <= 128, when: "present[1]", says: cmpRatio is from 1 to 128}
  unused-ratio-is-1: {holds: cmpRatio == 1, when: "not present[1]", says: without compressed keys cmpRatio is 1}
  window-in-range: {holds: "min(oriWinLeft, oriWinRight) >= -1", says: each side of the window is -1 or more}
  nothing-unused:
    holds: >-
      (is_packed or cuSeqlensQOptional is null) and (layoutKvOptional == 'TND' or ends == [null, null])
      and (is_paged or tables == [null, null])
      and (present[1] or not selects[1] and [ends[1], used[1], tables[1], cmpResidualKvOptional] == [null] * 4)
    says: nothing is given that the layouts and the scene have no use for
  compressed-length-fits:
    holds: >-
      0 <= keys[0].shape[0] - keys[1].shape[0] * cmpRatio <= batch * (cmpRatio - 1) if layoutKvOptional == 'TND'
      else keys[1].shape[1] == keys[0].shape[1] // cmpRatio
    when: all(present) and not is_paged and cmpRatio > 0 and null in used
    says: there is a compressed key for each whole group of original ones
    witness: {cmpRatio: 127, sequsedCmpKvOptional: "null"}
dims:
  batch: batch
  queries: prod(token_axes)
  heads: heads
  keys: prod(oriKvOptional.shape[:-2])
  slots: max(slots) if any(selects) else null
faults:
  mla-window-starts-one-late: tail
  mla-window-ends-one-late: tail
  mla-residual-ignored: specialised-path
  mla-open-group-seen: tail
  mla-indices-shared-by-pairs: specialised-path
  mla-first-keys-for-indices: specialised-path
  sink-of-first-head: specialised-path
  sink-scaled: specialised-path
with:
  returnSoftmaxLse:  # the forward operators
    params:
      oriBlockTableOptional: {values: {duplicates: false}}
      cmpBlockTableOptional: {values: {duplicates: false}}
    let:
      queries: q
      scale: softmaxScale
      tables: "[oriBlockTableOptional, cmpBlockTableOptional]"
      block_sizes: "[keys[side].shape[1] for side in sides if is_paged]"
    rules:
      not-empty:
        holds: q.numel > 0 and all(one is null or one.numel > 0 for one in keys + indices + tables)
        says: no tensor is empty
      metadata-given: {holds: metadataOptional is not null, says: metadataOptional is given}
      no-used-queries:
        holds: sequsedQOptional is null
        says: sequsedQOptional is not supported yet
        witness: {sequsedQOptional: "[batch]"}
      tables-fit:
        holds: all(tables[side] is not null and tables[side].shape[0] == batch for side in sides)
        when: is_paged
        says: paged keys have a table with a line for each sequence
      paged-lengths-given:
        holds: sequsedOriKvOptional is not null
        when: is_paged
        says: paged original keys have their lengths
      paged-compressed-lengths-given:
        holds: sequsedCmpKvOptional is not null
        when: is_paged and present[1]
        says: paged compressed keys have their lengths
      block-size: {holds: all(one <= 1024 for one in block_sizes), says: a block has at most 1024 keys}
      lse-fits:
        holds: softmaxLseOutOptional is not null and softmaxLseOutOptional.shape == lse_shape
        when: returnSoftmaxLse
        says: the log-sum-exp is (B, 1, S1, N1), or (1, T1, N1) in TND
      placeholder-given:
        holds: softmaxLseOutOptional is not null and softmaxLseOutOptional.shape in [[1], token_axes + [heads, 1]]
        when: not returnSoftmaxLse
        says: a placeholder for the log-sum-exp has one element, or the example's shape
    sample: mla_sample.attention(limits, lead.rank, key_width)
    draw:
      sinksOptional: "[heads]"
      metadataOptional: "[1024]"
      softmaxLseOutOptional: lse_shape if returnSoftmaxLse else [1]
    data: mla_data.forward(operands)
    faults:
      last-key-tile-dropped: tail
      output-not-rescaled: tail
      mla-lse-without-maximum: specialised-path
      mla-topk-length-ignored: specialised-path
      mla-table-of-first-sequence: specialised-path
      mla-offset-by-mask: specialised-path
