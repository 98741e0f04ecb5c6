# One step of AdamW on `varRef`, with the moments `mRef` and `vRef`. `greatest` names the maximum of AMSGrad.
format: 1
extends: aclnn
params:
  vRef: {values: {min: 0}}
let:
  tensors: "[varRef, mRef, vRef, grad]"
rules:
  amsgrad-has-maximum: {holds: greatest is not null, when: amsgrad, says: amsgrad comes with the maximum}
  maximum-fits:
    holds: greatest.shape == varRef.shape
    when: amsgrad and greatest is not null
    says: under amsgrad, the maximum has the shape of varRef
faults:
  correction-a-step-early: precision
  correction-a-step-late: precision
  second-moment-uncorrected: precision
  epsilon-inside-root: precision
  epsilon-before-correction: precision
  decay-coupled: dispatch
  decay-without-rate: precision
  decay-after-update: precision
  gradient-not-negated: specialised-path
  maximum-not-used: specialised-path
  maximum-not-saved: specialised-path
  bf16-update-a-tenth-short: precision
  last-tile-not-updated: tail
