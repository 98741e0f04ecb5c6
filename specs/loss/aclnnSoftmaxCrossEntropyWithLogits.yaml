format: 1
op: aclnnSoftmaxCrossEntropyWithLogits
extends: aclnn
page: ops-nn/activation/softmax_cross_entropy_with_logits/docs/aclnnSoftmaxCrossEntropyWithLogits.md
header: aclnn_softmax_cross_entropy_with_logits.h
products: [950, a3, a2, 310p, 910]
params:
  features:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: 2
    strided: true
    dims: [batch, channels]
    values: {weighed: "features.shape[1]"}
  labels: {in: tensor, like: features, dtype: features.dtype, shape: features.shape}
  loss: {out: tensor, like: features, rank: 1, dtype: features.dtype, shape: "features.shape[:1]"}
  backprop: {out: tensor, like: features, dtype: features.dtype, shape: features.shape}
errors:
  161001: ["*-null"]
  161002: [features-dtype, labels-dtype]
data: cross_entropy.sparse_labels(labels)
independent: {"*": 0}
kernel: cross_entropy_kernel.with_logits(features, labels)
faults:
  last-classes-missed: tail
  sum-not-rescaled: buffer-budget
  maximum-not-subtracted: special-values
  logarithm-of-probability: special-values
  labels-taken-as-one-hot: dispatch
  scaled-by-label-total: dispatch
oracle: cross_entropy.with_logits(features, labels)
example:
  args:
    features:
      shape: [16, 4]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    labels:
      shape: [16, 4]
      dtype: FLOAT
      data: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    loss: {shape: [16], dtype: FLOAT}
    backprop: {shape: [16, 4], dtype: FLOAT}
  result:
    loss: [11.09035, 11.09035, 11.09035, 11.09035, 11.09035, 11.09035, 11.09035, 11.09035, 11.09035, 11.09035,
      11.09035, 11.09035, 11.09035, 11.09035, 11.09035, 11.09035]
    backprop: [-1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75,
      -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75,
      -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75,
      -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75, -1.75,
      -1.75, -1.75, -1.75, -1.75, -1.75, -1.75]
earlier:
  "8.5": {products: [a3, a2]}
