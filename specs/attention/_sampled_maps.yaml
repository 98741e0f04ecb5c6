# Deformable attention: each query and head takes weighted samples of each level's map in `value`.
format: 1
extends: aclnn
params:
  value: {dims: [batch, keys, heads, channels], values: {finite: true}}
  # No view of these overlaps itself, or a map would lie outside the values.
  spatialShape: {values: {duplicates: true}}
  levelStartIndex: {values: {duplicates: true}}
  attnWeight: {dims: [_, queries, _, levels, points], values: {finite: true}}
let:
  heads: value.shape[2]
  channels: value.shape[3]
  queries: location.shape[1]
  levels: location.shape[3]
  points: location.shape[4]
  has_its_axes: value.rank == 4 and location.rank == 6
  result_shape: "[value.shape[0], queries, heads * channels]"
  fewest_queries: 1
  is_narrow: false
rules:
  shapes-are-pairs: {holds: "spatialShape.shape[-1] == 2", says: each map has a height and a width}
  locations-are-pairs: {holds: "location.shape[-1] == 2", says: each location has two coordinates}
  locations-fit:
    holds: "[location.shape[0], location.shape[2], levels] == [value.shape[0], heads, spatialShape.shape[0]]"
    says: location has the batch and the heads of value, and a level for each map
  channels-in-blocks:
    holds: channels % (32 if is_narrow else 8) == 0
    when: has_its_axes
    says: the channels are a multiple of 8, or of 32 where the product asks for that
  limit-of-channels:
    {holds: channels <= 256, when: has_its_axes, says: there are at most 256 channels, witness: {width: 288}}
  limit-of-queries:
    holds: queries < 500000
    when: has_its_axes
    says: there are fewer than 500,000 queries
    witness: {count: 500000}
  limit-of-levels:
    {holds: levels <= 16, when: has_its_axes, says: there are at most 16 levels, witness: {maps: 17}}
  limit-of-heads:
    {holds: heads <= 16, when: has_its_axes, says: there are at most 16 heads, witness: {group: 17}}
  limit-of-points:
    {holds: points <= 16, when: has_its_axes, says: there are at most 16 points, witness: {taps: 17}}
  key-for-each-map: {holds: "value.shape[1] >= levels", says: there are no fewer keys than maps}
  not-empty: {holds: value.numel > 0 and location.numel > 0, says: no tensor is empty}
draw:
  maps: pick([1, 1, 2, 2, 3, 4]) if chance(0.95) else 16
  group: pick([2, 2, 4, 8]) if is_narrow else size(1, 16)
  taps: pick([4, 8]) if is_narrow else pick([1, 2, 3, 4, 4, 8, 9, 16])
  width: 32 * size(1, 8) if is_narrow else 8 * size(1, 32)
  count: fewest_queries - 1 + size(1, 499000)
  value: "[size(), maps * pick([1, 4, 6, 12]) - 1 + size(), group, width]"
  spatialShape: "[maps, 2]"
  location: "[value.shape[0], count, group, maps, taps, 2]"
data: deformable_attention.maps(value.shape[1], levels, location)
faults:
  corners-aligned: precision
  level-start-ignored: dispatch
  height-and-width-swapped: dispatch
  later-points-dropped: tail
