format: 1
op: aclnnGlu
extends: two_halves
rename: {x: self}
page: ops-nn/activation/glu/docs/aclnnGlu.md
header: aclnn_glu.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
  dim: {in: int64}
  out: {out: tensor, like: self, shape: halved}
rules:
  out-castable: castable(self, out)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dim-in-range, even-axis, out-shape, out-castable, "*-rank-max", self-rank-min]
independent: other_axes(self, dim)
aten: glu(self, dim)
kernel: gated_kernel.glu(self, dim)
faults: {second-half-starts-on-a-block: tail, sigmoid-overflows: special-values, exponent-clamped: precision}
oracle: gated.glu(self, dim)
example:
  args:
    self:
      shape: [2, 4, 6]
      dtype: FLOAT
      data: [1.4021, -2.2242, -0.2267, 1.0049, -0.9057, -1.2181, 1.4031, -0.175, -0.2705, -1.3884, 0.2565,
        -0.7543, -0.3368, 0.3036, 0.437, 1.9198, 0.0974, 0.9725, -1.7963, -1.9863, 2.2742, 1.0436, 1.6882,
        0.7845, 0.5129, 0.7107, -0.0894, -1.7567, 1.5542, 1.5608, -1.0318, -0.5742, 0.133, -1.4514, -2.5802,
        -0.4738, 0.2548, -1.7638, 0.8152, 0.5531, 0.1251, 0.8516, -0.0048, -0.9011, -0.468, 0.2906, -0.088,
        0.3975]
    dim: 0
    out: {shape: [1, 4, 6], dtype: FLOAT}
  result:
    out: [0.876994, -1.49145, -0.1082866, 0.1479254, -0.7476731, -1.006721, 0.3686439, -0.06304695,
      -0.1442309, -0.2634991, 0.01806366, -0.2894379, -0.1897388, 0.04442125, 0.3029356, 1.218794, 0.05174222,
      0.6816279, -0.8959945, -0.5736921, 0.875771, 0.5970884, 0.8069835, 0.4691991]
earlier:
  "9.0":
    errata: {self.rank: "The table says 0 to 8, while its note and an error row refuse 0."}
  "8.5":
    page: ops-nn/activation/sigmoid/docs/aclnnGlu.md
    products: [950, a3, a2]
    errata: {self.rank: As in 9.0.}
