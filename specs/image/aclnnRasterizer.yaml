format: 1
op: aclnnRasterizer
extends: aclnn
page: ops-cv/image/rasterizer/docs/aclnnRasterizer.md
header: aclnn_rasterizer.h
products: [a3, a2]
params:
  v: {in: tensor, dtypes: [FLOAT], rank: 2, dims: [vertices, _]}
  f: {in: tensor, dtypes: [INT32], rank: 2, dims: [faces, _], values: {index_below: "v.shape[0]"}}
  dOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2}
  width: {in: int64}
  height: {in: int64}
  occlusionTruncation: {in: double}
  useDepthPrior: {in: int64, choices: [0]}
  findicesOut: {out: tensor, dtypes: [INT32], rank: 2, shape: "[height, width]"}
  barycentricOut: {out: tensor, dtypes: [FLOAT], rank: 3, shape: "[height, width, 3]"}
rules:
  vertices-fit: {holds: "v.shape[0] > 0 and v.shape[1] == 4", says: "there are vertices, of x, y, z and w"}
  faces-fit: {holds: "f.shape[0] > 0 and f.shape[1] == 3", says: "there are faces, of three vertices"}
  width-in-range:
    holds: 1 <= width and width <= 4096
    says: width lies in [1, 4096]
    witness: {width: "pick([0, 4097])", height: 2}
  height-in-range:
    holds: 1 <= height and height <= 4096
    says: height lies in [1, 4096]
    witness: {height: "pick([0, 4097])", width: 2}
errors:
  161001: ["*-null"]
  161002: [v-dtype, f-dtype, findicesOut-dtype, barycentricOut-dtype]
  561002:
    [v-rank, f-rank, "*Out-rank", "*-shape", vertices-fit, faces-fit, useDepthPrior-choice, width-in-range,
     height-in-range]
dims: {rows: height, columns: width}
draw:
  # The oracle holds each face against each pixel, so only one of the three is long.
  long: pick(['faces', 'width', 'height'])
  v: "[size(3), 4]"
  f: "[size(1, 4097) if long == 'faces' else between(1, 9), 3]"
  # On a screen of one row or column, no face has an area.
  width: size(2, 4096) if long == 'width' else between(2, 19)
  height: size(2, 4096) if long == 'height' else between(2, 19)
  dOptional: pick([null, [height, width], [0, 0]])
data: raster.scene(v, f)
kernel: raster_kernel.rasterised(v, f, width, height)
faults:
  pixel-at-its-corner: dispatch
  back-faces-culled: dispatch
  perspective-not-corrected: dispatch
  depth-forgotten-between-tiles: tail
oracle: raster.rasterised(v, f, width, height)
example:
  args:
    v:
      shape: [3, 4]
      dtype: FLOAT
      data: [6, 4, 1, 6.9, 7.0928106, 0.3491799, 3.0046327, 6.6574745, 7.308903, 7.6934705,
             0.1315008, 3.9899914]
    f: {shape: [1, 3], dtype: INT32, data: [2, 1, 0]}
    dOptional: {shape: [10, 10], dtype: FLOAT}
    width: 10
    height: 10
    occlusionTruncation: 0
    useDepthPrior: 0
    findicesOut: {shape: [10, 10], dtype: INT32}
    barycentricOut: {shape: [10, 10, 3], dtype: FLOAT}
  result: {}
errata:
  findicesOut: The page has no value for an empty pixel, nor a first number for faces. 0 and 1 both pass.
earlier:
  "8.5": {page: null}
