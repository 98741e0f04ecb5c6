format: 1
op: aclnnBSASelectBlockMask
extends: block_sparse
page: ops-transformer/attention/bsa_select_block_mask/docs/aclnnBSASelectBlockMask.md
header: aclnn_bsa_select_block_mask.h
products: ["950", a3, a2]
deterministic: false
params:
  query: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  key: {in: tensor, like: query, dtype: query.dtype}
  blockShape: {in: int_array, optional: true}
  postBlockShape: {in: int_array, optional: true}  # reserved
  actualSeqLengths: {in: int_array, optional: true}
  actualSeqLengthsKV: {in: int_array, optional: true}
  actualBlockLenQuery: {in: int_array, optional: true}
  actualBlockLenKey: {in: int_array, optional: true}
  qInputLayout: {in: string, choices: [TND, BNSD]}
  kvInputLayout: {in: string, choices: [TND, BNSD]}
  numKeyValueHeads: {in: int64}
  scaleValue: {in: double}
  sparsity: {in: double}
  blockSparseMaskOut: {out: tensor, dtypes: [INT8], rank: 4, shape: mask_shape}
let:
  given_queries: actualSeqLengths
  given_keys: actualSeqLengthsKV
  given_block: blockShape
  query_side: "[query, query_lengths, block[0], actualBlockLenQuery, layout]"
  key_side: "[key, key_lengths, block[1], actualBlockLenKey, layout]"
  # The lists of block lengths that are given, each with its block, its sequences and their padded lengths.
  block_lengths: >-
    [[used, size, lengths, lengths if is_packed else [most for _ in lengths]]
    for used, size, lengths, most in
    [[actualBlockLenQuery, block[0], query_lengths, queries], [actualBlockLenKey, block[1], key_lengths, keys]]
    if used is not null]
  has_each_block: >-
    all(len(used) == sum(ceil_div(one, size) for one in padded) for used, size, lengths, padded in block_lengths)
rules:
  heads-in-groups: {holds: heads == key_heads, says: query and key have as many heads}
  head-size: {holds: "query.shape[-1] == 128", says: D is 128, witness: {head_size: "64"}}
  block-in-64s: {holds: all(one % 64 == 0 for one in block), says: both sides of a block are multiples of 64}
  several-blocks:
    holds: query_blocks * key_blocks > 1
    says: there is more than one pair of blocks
    witness: {fixed: "[['queries', 64], ['keys', 64]]"}
  longest-has-all-blocks:
    witness: {fixed: "[['keys', 600], ['batch', 1]]", actualSeqLengthsKvOptional: null, actualSeqLengthsKV: "[1]"}
  no-second-pooling:
    holds: postBlockShape is null
    says: postBlockShape is null
    witness: {postBlockShape: "[2, 2]"}
  length-for-each-block:
    holds: has_each_block
    says: a list of block lengths has one for each block
  block-lengths-in-range:
    holds: all(0 <= one <= size for used, size, lengths, padded in block_lengths for one in used)
    says: each block length lies between 0 and the size of a block
  block-lengths-within-sequences:
    holds: >-
      all(one <= max(left, 0) for used, size, lengths, padded in block_lengths
      for one, left in zip(used, [length - at for length, end in zip(lengths, padded) for at in range(0, end, size)]))
    when: has_each_block
    says: no block length reaches past the end of its sequence
  sparsity-in-range: {holds: 0 < sparsity < 1, says: sparsity lies between 0 and 1}
errors:
  161001: [query-null, key-null, blockSparseMaskOut-null]
  161002: ["*-dtype", key-same-dtype]
draw:
  head_size: "128"
  blockShape: maybe([pick([64, 64, 128, 192]), pick([64, 64, 128, 256])])
  postBlockShape: "null"
  sparsity: pick([0.5, 0.3, 0.8, real(0.05, 0.95)])
sample: block_select.draw(layouts[0], head_size, block, fixed)
data: block_select.telling_inputs([query_side, key_side], scaleValue)
faults:
  ranked-by-score: dispatch
  scale-ignored: dispatch
  sparsity-is-what-is-dropped: dispatch
  count-truncated: special-values
  mean-of-first-tile: tail
  block-lengths-ignored: specialised-path
  empty-blocks-selected: special-values
kernel: block_select.kernel([query_side, key_side], scaleValue, sparsity, blockSparseMaskOut)
oracle: block_select.select([query_side, key_side], scaleValue, sparsity, blockSparseMaskOut)
errata:
  blockShape: >-
    The page asks for Xblocks - Yblocks > 1, which its own example breaks. The README beside it has their product.
  sparsity: The page does not say over what the top is taken. Its count is that of one head of one sequence.
  example: It has 134 million elements in each input, and they are all alike.
earlier:
  "9.1": {page: null}
