kind: text
title: A small spam filter
text: |
  Train a filter on five text messages, and use it on a sixth. Then score it on three more whose classes are known.
documents:
  - {class: spam, text: "Win cash now!"}
  - {class: spam, text: "Free cash, free prize"}
  - {class: ham, text: "Are you free now?"}
  - {class: ham, text: "See you at lunch"}
  - {class: ham, text: "Lunch now?"}
query: Free lunch, free cash today
test:
  - {class: spam, text: "Win a prize"}
  - {class: ham, text: "See you now"}
  - {class: ham, text: "Free cash machine at the station"}
questions:
  a: vocabulary
  b: {ask: factor(free | *), points: 2}
  c: {ask: log_joint(*), points: 2}
  d: map
  e: {ask: posterior(spam), with: {smoothing: {alpha: 1/2}}, points: 2}
  f: {ask: accuracy, points: 2}
expect:
  vocabulary: 10
  factor(free | spam): 3/17
  factor(free | ham): 1/10
  log_joint(spam): -8.9533
  log_joint(ham): -10.009
  map: spam
  e: 15625/19081
  accuracy: 2/3
