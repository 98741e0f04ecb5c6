# Pooling boxes into bins by bilinear samples. A spec says under `let` the shape of its `images`, its `bins`
# and
# the `count` of its boxes.
format: 1
extends: aclnn
rules:
  ratio-not-negative: {holds: samplingRatio >= 0, says: samplingRatio is not negative}
  scale-positive: {holds: spatialScale > 0, says: spatialScale is above 0}
  bins-positive: {holds: min(bins) > 0, says: a box has a bin along each axis}
  images-not-empty: {holds: "0 not in images[:1] + images[2:]", says: "the images' N, H and W are not 0"}
  result-not-empty: {holds: "count > 0 and images[1] > 0", says: there is a box and a channel}
left_out:
  dense-sampling: {when: samplingRatio > 64, says: "over 4,096 samples in each bin, which cannot be afforded"}
dims:
  batch: images[0]
  channels: images[1]
  height: images[2]
  width: images[3]
  regions: count
  out_height: bins[0]
  out_width: bins[1]
draw:
  # Along a longer axis, float32 places a sample too roughly for its weights to be judged.
  drawn_images: "[size(), size(), size(1, 4100), size(1, 4100)]"
  # Each box may cost as much as its image.
  drawn_count: size(1, min(max(2**22 // max(prod(drawn_images[1:]), 1), 1), 300))
  drawn_bins: "[size(1, 260), size(1, 260)]"
  spatialScale: pick([1, 1, 0.5, 0.25, 0.0625, 2, f32(real(0.05, 1.5))])
  samplingRatio: pick([0, 0, 0, 1, 2, 2, 3, 5])
faults:
  sample-count-rounded-down: specialised-path
  samples-past-last-element-lost: tail
with:
  aligned:
    faults: {aligned-box-at-least-one-wide: degenerate-shape}
