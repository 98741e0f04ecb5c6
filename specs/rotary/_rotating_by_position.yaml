# Queries and keys whose angles are looked up in a table. A spec gives its `listed_sections` under `let`.
format: 1
extends: aclnn
let:
  tokens: queryIn.shape[0]
  rotary_size: cosSinCache.shape[1]
  sections: mropeSection if mropeSection is not null and any(mropeSection) else null
  step: 16 if queryIn.dtype == FLOAT else 32
  style: "'half' if isNeoxStyle else 'interleave'"
rules:
  not-empty:
    holds: all(x.numel > 0 for x in [positions, queryIn, keyIn, cosSinCache])
    says: no input is empty
  same-tokens:
    holds: keyIn.shape[0] == tokens and positions.shape[-1] == tokens
    says: positions, queryIn and keyIn have the same number of tokens
  positions-for-each-section:
    holds: positions.shape[:-1] == ([] if sections is null else [len(sections)])
    says: positions has one axis, or a row for each of mropeSection
  head-size-fits-shapes:
    holds: headSize >= max(rotary_size, 1) and queryIn.shape[1] % headSize == 0 and keyIn.shape[1] % headSize == 0
    says: queryIn and keyIn are whole heads, which hold a row of cosSinCache
  rotary-within-head: {holds: rotary_size <= headSize, says: rotaryDim is at most headSize}
  rows-aligned:
    holds: queryIn.shape[1] % step == 0 and keyIn.shape[1] % step == 0
    when: queryIn.dtype in [BF16, FLOAT16, FLOAT]
    says: the rows of queryIn and keyIn are multiples of 64 bytes
    witness: {headSize: unit + unit // 2, drawn_rotary: unit, query_heads: 1, mropeSection: "null"}
  sizes-aligned:
    holds: headSize % step == 0 and rotary_size % step == 0
    says: headSize and rotaryDim are multiples of 64 bytes
  sections-cover-half:
    holds: 2 * sum(sections) == rotary_size
    when: sections is not null
    says: mropeSection adds up to half of rotaryDim
  sections-listed:
    holds: sections in listed_sections
    when: sections is not null
    says: mropeSection is one that the page lists
    witness: {mropeSection: "pick([[32, 16, 16], [8, 8, 16]])"}
  sections-have-a-formula:
    holds: len(sections) in [3, 4] and min(sections) > 0
    when: sections is not null
    says: mropeSection has 3 or 4 positive elements
  no-sections-are-null:
    holds: mropeSection is null or sections is not null
    says: without sections mropeSection is null, and not zeros as torch_npu passes
    witness: {mropeSection: "[0, 0, 0]"}
compared: [sections-listed, no-sections-are-null]
dims:
  tokens: tokens
  query_heads: queryIn.shape[1] // headSize
  key_heads: keyIn.shape[1] // headSize
  head_size: headSize
  table_length: cosSinCache.shape[0]
draw:
  mropeSection: pick(listed_sections) if chance(0.4) else null
  unit: 16 if lead.dtype == FLOAT else 32
  least: pick([1, 1, 1, 128 // unit]) if sections is null else 2 * sum(sections) // unit
  headSize: unit * size(least) if chance(0.6) else unit * least
  drawn_rotary: >-
    2 * sum(sections) if sections is not null else pick([headSize, unit * between(1, headSize // unit)])
  count: size()
  query_heads: size()
  key_heads: size()
  table_length: size(pick([1, 1, 24]))
  positions: "[count] if sections is null else [len(sections), count]"
  queryIn: "[count, query_heads * headSize]"
  keyIn: "[count, key_heads * headSize]"
  cosSinCache: "[table_length, drawn_rotary]"
faults:
  rotary-halves-for-pairs: specialised-path
  rotary-sine-negated: specialised-path
  rotary-last-tile-keeps-table: tail
  rotary-end-of-head-rotated: specialised-path
  rotary-rest-of-head-cleared: tail
  rotary-rest-of-head-through-float16: precision
  rotary-positions-taken-as-consecutive: specialised-path
  rotary-last-token-takes-previous-position: tail
  rotary-position-in-16-bits: integer-width
  rotary-fourth-section-as-third: specialised-path
  rotary-sections-in-reverse: specialised-path
  rotary-section-ends-on-a-block: tail
allows:
  single-element: {says: a head holds at least a pair}
  crash-on-one-element: {says: a head holds at least a pair}
  tail-unwritten column-path: {says: a head is a multiple of 64 bytes}
