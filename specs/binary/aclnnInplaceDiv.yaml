format: 1
op: aclnnInplaceDiv
in_place_of: aclnnDiv
page: ops-math/math/div/docs/aclnnDiv&aclnnInplaceDiv.md
header: aclnn_div.h
products: [950, a3, a2, 310b, 910]
params:
  selfRef:
    except: {"910": [BF16], "950": [INT32, INT64, INT16, INT8, UINT8, BOOL]}
    unclear: {310b: [BF16]}
  other: {except: {"910": [BF16]}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", promotable, broadcastable, "*-rank"]
draw:
  selfRef: whole
errata:
  selfRef.dtypes: The page denies BFLOAT16 to 310b for aclnnDiv, but not for the in-place form.
earlier:
  "8.5": {products: [950, a3, a2]}
