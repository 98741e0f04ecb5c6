# Product lines. `socs` are patterns for what aclrtGetSocName returns; `names` are what people type.
# `overflow` is the default mode, and `spare_bytes` what an allocation has past round_up(size, 32).
format: 1
products:
  "950":
    title: Ascend 950PR/950DT
    names: [Ascend 950, Ascend 950PR, Ascend 950DT, Ascend 950PR/Ascend 950DT]
    socs: [Ascend950, "Ascend950[PD_]*", Ascend910_95]
    overflow: inf-nan
    spare_bytes: 0
  a3:
    title: Atlas A3
    names: [Atlas A3 training products, Atlas A3 inference products, Ascend910_93]
    socs: ["Ascend910_93[6-9][1-3]"]
    overflow: inf-nan
    spare_bytes: 32
  a2:
    title: Atlas A2
    # The short name 910b means A2, while the SoC name Ascend910B is first-generation.
    names: [Atlas A2 training products, Atlas A2 inference products, Atlas 800I A2 inference products, A200I A2 Box, 910b]
    socs: ["Ascend910B[1-4]*"]
    overflow: inf-nan
    spare_bytes: 32
  310b:
    title: Atlas 200I/500 A2 inference products
    names: [Atlas 200I/500 A2, Atlas 200I A2, Atlas 500 A2, Ascend310B]
    socs: ["Ascend310B[1-4]"]
    overflow: saturation
    spare_bytes: 32
  310p:
    title: Atlas inference products
    names: [Ascend310P]
    socs: ["Ascend310P[1-57]"]
    overflow: saturation
    spare_bytes: 32
  "910":
    title: Atlas training products
    names: [Ascend910]
    socs: ["Ascend910[AB]", "Ascend910Pro[AB]", Ascend910PremiumA]
    overflow: saturation
    spare_bytes: 32
