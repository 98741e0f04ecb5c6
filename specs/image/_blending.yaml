# An operator names its image `front`.
format: 1
extends: aclnn
dims: {rows: "front.shape[0] if front.rank == 3 else 1", columns: "front.shape[-2]"}
draw:
  pixels: shape(lead.rank - 1)
faults:
  alpha-of-next-pixel: dispatch
