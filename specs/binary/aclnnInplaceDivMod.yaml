format: 1
op: aclnnInplaceDivMod
in_place_of: aclnnDivMod
params:
  selfRef:
    except: {"910": [BF16], "950": [COMPLEX64, COMPLEX128]}
    unclear: {a3 a2: [BF16]}
  other:
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL]
    except: {}
    unclear: {950 a3 a2: [BF16]}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", selfRef-floating, promotable, broadcastable, "*-rank", mode-choice,
    real-if-rounded]
compared: [selfRef-cast-agreed, "*-unclear"]
draw:
  selfRef: whole
  other.dtype: pick([FLOAT, FLOAT16]) if lead.dtype in [BF16, COMPLEX64, COMPLEX128] else null
example:
  args:
    selfRef: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    mode: 2
  result: {selfRef: [0, 1, 2, 1, 2, 2, 2, 2]}
errata:
  dtypes: >-
    The table lacks BFLOAT16, but a note denies it to 910 alone, and a constraint speaks of its precision on
    a3 and a2.
earlier:
  "8.5":
    products: [950, a3, a2]
    params:  # The lists of 950 and a3 have BFLOAT16.
      selfRef: {unclear: {a2: [BF16]}}
      other: {has: {950 a3: [BF16]}, unclear: {a2: [BF16]}}
