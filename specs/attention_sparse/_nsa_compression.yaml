# NsaCompress and its gradient: windows of packed sequences. `ends` are the running sums of their lengths.
format: 1
extends: aclnn
let:
  lengths: "[end - start for start, end in zip([0] + ends, ends)]"
  windows: sum((one - compressBlockSize) // compressStride + 1 for one in lengths if one >= compressBlockSize)
  compressed_shape: "[windows] + input.shape[1:]"
rules:
  heads-broadcast:
    holds: weight.shape[1] in [1, input.shape[1]] or input.shape[1] == 1
    when: input.rank == 3 and weight.rank == 2
    says: the heads of input and weight broadcast
    witness: {heads: 2, weight: "[compressBlockSize, 3]"}
  weight-for-each:
    holds: weight.shape == [compressBlockSize, input.shape[1]]
    says: weight has a row for each token of a window, and a column for each head
  layout-known:
    holds: layout in ['BSH', 'SBH', 'BSND', 'BNSD', 'TND']
    when: layout is not null
    says: the layout is BSH, SBH, BSND, BNSD or TND
  not-empty: {holds: input.numel > 0 and weight.numel > 0, says: input and weight are not empty}
  lengths-fill-input:
    holds: ends[-1:] == input.shape[:1] and all(one >= 0 for one in lengths)
    says: the running sums of the lengths rise to the T of input
  some-window: {holds: windows > 0, says: "some sequence fills a window, so that the result is not empty"}
  heads-at-most-128: {holds: "input.shape[1] <= 128", says: N is at most 128, witness: {heads: 129}}
  head-size-aligned:
    holds: input.shape[2] % 16 == 0 and input.shape[2] <= 256
    says: D is a multiple of 16 up to 256
    witness: {head_size: "pick([24, 272])"}
  block-aligned:
    holds: compressBlockSize % 16 == 0 and 0 < compressBlockSize <= 128
    says: compressBlockSize is a multiple of 16 up to 128
    witness: {compressBlockSize: "pick([40, 144])"}
  stride-aligned:
    holds: compressStride % 16 == 0 and compressStride > 0
    says: compressStride is a multiple of 16
    witness: {compressStride: 8}
dims:
  batch: len(ends)
  length: max(lengths)
  heads: input.shape[1]
  head_size: input.shape[2]
draw:
  compressBlockSize: pick([32, 32, 32, 16 * between(1, 8)])
  compressStride: pick([16, 16 * between(1, compressBlockSize // 16)])
  sequences: size(1, 1024)
  longest: size(compressBlockSize) + pick([0, between(0, 3 * compressStride)])
  heads: size(1, 128)
  head_size: ceil_div(size(16, 256), 16) * 16
  sizes: shuffled([longest] + [between(shortest, longest) for _ in range(sequences - 1)])
  running: "[sum(sizes[:place + 1]) for place in range(sequences)]"
  input: "[sum(sizes), heads, head_size]"
  weight: "[compressBlockSize, heads]"
faults:
  sequence-starts-after-last-window: tail
  weight-of-first-head: specialised-path
