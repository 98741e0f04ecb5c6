# Groups of cmpRatio tokens that are pooled into one, and the gradient of that.
format: 1
extends: aclnn
params:
  x: {dims: [tokens..., hidden], values: &finite {finite: true}}
  wkv: {values: *finite}
  wgate: {values: *finite}
let:
  hidden: x.shape[-1]
  channels: wkv.shape[0]
  head: channels // coff
  batch: x.shape[0] if x.rank == 3 else cuSeqlensOptional.numel - 1
  group_axes: >-
    [batch, ceil_div(x.shape[1], cmpRatio)] if x.rank == 3 else [min(x.shape[0], x.shape[0] // cmpRatio + batch)]
  operands: "[x, wkv, wgate, cuSeqlensOptional, sequsedOptional, startPosOptional, cmpRatio, coff]"
rules:
  ratio-range: {holds: 2 <= cmpRatio <= 128, says: cmpRatio is 2 to 128, witness: {cmpRatio: "pick([1, 129])"}}
  head-size:
    holds: channels in [128 * coff, 512 * coff]
    when: coff in [1, 2]
    says: D is 128 or 512
    witness: {head_size: "pick([64, 192])"}
  hidden-size:
    holds: 1024 <= hidden <= 10240 and hidden % 512 == 0
    says: H is a multiple of 512 from 1024 to 10,240
    witness: {hidden_size: "pick([512, 1280, 10752])", head_size: 128}
  weights-fit: {holds: "wkv.shape[1] == hidden", says: the weights have the H of x}
  edges-as-layout:
    holds: (cuSeqlensOptional is null) == (x.rank == 3)
    when: x.rank in [2, 3]
    says: packed sequences have cuSeqlensOptional, and no others
    witness: {cuSeqlensOptional: "null if packed else [sequences + 1]"}
  tokens-in-sequences:
    holds: batch > 0 or (batch == 0 and x.numel == 0)
    says: cuSeqlensOptional has B + 1 items, and tokens need a sequence
    witness: {packed: true, sequences: 0, x: "[2, hidden_size]"}
dims: {batch: batch, ratio: cmpRatio, head: head}
draw:
  packed: lead.rank == 2
  cmpRatio: pick([4, 4, 4, 2, 8, 16, 128, 128, between(2, 128) if product == '950' else pick([32, 64])])
  coff: pick([1, 1, 1, 2] if cmpRatio > 16 else [1, 2, 2, 2])
  head_size: pick([128, 128, 128, 512])
  hidden_size: size(1024, 10240) // 512 * 512
  sequences: size(1, 256)
  length: size(1, 4096)
  steps: length + pick([0, cmpRatio, cmpRatio]) if length > 0 else 0
  x: "[between(steps, steps * max(sequences, 1)) * (sequences > 0), hidden_size] if packed else [sequences, steps, hidden_size]"
  wkv: "[coff * head_size, hidden_size]"
  cuSeqlensOptional: "[sequences + 1] if packed else null"
  sequsedOptional: "[sequences] if chance(0.4) else null"
  startPosOptional: "[sequences] if chance(0.75) else null"
with:
  stateCacheRef:
    params:
      stateCacheRef: {dims: [blocks, block_size, _], values: *finite}
      ape: {values: *finite}
    let:
      block_size: stateCacheRef.shape[1]
      least_steps: x.shape[1] if x.rank == 3 else ceil_div(x.shape[0], max(batch, 1))
      most_steps: x.shape[-2]
      table: stateBlockTableOptional
    rules:
      cache-fits:
        holds: stateCacheRef.shape[0] > 0 and stateCacheRef.shape[2] == 2 * channels
        says: stateCacheRef has a block, and rows of 2 * coff * D
      block-size:
        holds: 1 <= block_size <= 1024
        says: block_size is 1 to 1024
        witness: {block: 1025, sequences: 1, head_size: 128, cacheMode: 1}
      ring-holds-call:
        holds: block_size >= coff * cmpRatio + least_steps - 1
        when: cacheMode == 2
        products: [950]
        says: a ring has at least coff * cmpRatio + S - 1 rows
        witness: {cacheMode: 2, packed: false, block: coff * cmpRatio + steps - 2}
      blocks-dense:
        holds: stateCacheRef.strides[1:] == [2 * channels, 1] and stateCacheRef.strides[0] >= block_size * 2 * channels
        when: not stateCacheRef.contiguous
        says: stateCacheRef is strided in its first axis alone
        witness: {block: 4, cacheMode: 1, stateCacheRef.strides: "[16 * channels, 4 * channels, 1]"}
      stride-as-given:
        holds: >-
          stateCacheStrideDim0 == (prod(stateCacheRef.shape[1:]) if stateCacheRef.contiguous else stateCacheRef.strides[0])
        says: stateCacheStrideDim0 is the first stride of stateCacheRef
      table-given: {holds: table is not null, says: "there is a table, since the page gives a null one no meaning"}
      table-fits-batch:
        holds: table.shape[0] == batch and table.rank == (1 if cacheMode == 2 else 2)
        when: cacheMode in [1, 2]
        says: the table has a row for each sequence, or one block for a ring
      table-fits-lengths:
        holds: >-
          table.shape[1] * block_size >= least_steps
          and (startPosOptional is not null or (table.shape[1] - 1) * block_size < most_steps)
        when: cacheMode == 1
        says: the table can have ceil(Smax / block_size) columns
      block-for-each-entry:
        holds: stateCacheRef.shape[0] > table.numel
        says: the cache has a block for each entry of the table, beside the block 0
    draw:
      cacheMode: pick([1, 1, 2]) if product == '950' else 1
      block: coff * cmpRatio + steps - 1 + pick([0, 0, 3]) if cacheMode == 2 else pick([1, 3, 8, 16, 16, 128, size(1, 1024)])
      columns: ceil_div(steps + (0 if startPosOptional is null else between(0, 2 * cmpRatio)), block)
      stateBlockTableOptional: "[sequences] if cacheMode == 2 else [sequences, columns]"
      stateCacheRef: "[sequences * (1 if cacheMode == 2 else columns) + pick([1, 2]), block, 2 * channels]"
      gap: pick([0, 0, 2 * channels]) if product == '950' else 0
      stateCacheRef.strides: "[block * 2 * channels + gap, 2 * channels, 1]"
      stateCacheStrideDim0: block * 2 * channels + gap
    faults:
      history-read-as-zeros: dispatch
      ape-ignores-start: dispatch
      overlap-takes-own-half: dispatch
      block-0-written: dispatch
