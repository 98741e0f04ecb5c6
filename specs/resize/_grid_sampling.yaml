# Sampling input at the points of grid. A spec gives `axes`, the number of spatial axes.
format: 1
extends: aclnn
params:
  grid: {values: {finite: true, points: [-1, 0, 1]}}
let:
  plane: spatial(input, axes)
  points: grid.shape[1:-1]
  channels: input.shape[-1 if input.format == NDHWC else 1]
  # No page says which axes are spatial in a format that it does not list.
  known_layout: >-
    input.rank == grid.rank == axes + 2 and input.format in [ND] + [[NCHW], [NCDHW, NDHWC]][axes - 2]
rules:
  same-batch: {holds: "grid.shape[0] == input.shape[0]", says: grid has the N of input}
  coordinate-for-each-axis:
    holds: grid.shape[-1] == axes
    says: the last axis of grid has a coordinate for each spatial axis
  plane-not-empty: {holds: 0 not in plane, when: known_layout, says: no spatial axis of input is 0}
dims:
  batch: input.shape[0]
  channels: channels
  height: plane[-2]
  width: plane[-1]
  out_height: points[-2]
  out_width: points[-1]
draw:
  grid: input.shape[:1] + [size() for _ in range(axes)] + [axes]
data: grid.mostly_inside(grid)
with:
  out:
    rules:
      out-shape:
        holds: out.shape == with_spatial(input, points)
        when: known_layout and (out.format == NDHWC) == (input.format == NDHWC) and out.format != NHWC
        says: out has the N and C of input, and a place for each point of grid
      plane-fits-int32:
        holds: prod(plane) < 2**31 - 1
        says: a plane of input has fewer than 2^31 - 1 elements
        witness: {input: "[1] * axes + [65536, 32768]", input.format: ND}
  gradOutput:
    params:
      gradOutput: {values: {summed: "prod(points) // max(prod(plane), 1)"}}
    rules:
      gradOutput-shape:
        holds: gradOutput.shape == with_spatial(input, points)
        when: >-
          known_layout and (gradOutput.format == NDHWC) == (input.format == NDHWC) and gradOutput.format !=
          NHWC
        says: gradOutput has the N and C of input, and a place for each point of grid
    draw:
      outputMask: pick([[true, true], [true, true], [true, true], [true, false], [false, true]])
