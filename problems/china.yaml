kind: text
title: One document, three models
source: The documents of Manning, Raghavan and Schütze, Introduction to Information Retrieval (2008), table 13.1
text: |
  Four short news items are filed under *china* or *other*. File a fifth, and see how much the answer depends on the
  model of a document.
documents:
  - {class: china, text: Chinese Beijing Chinese}
  - {class: china, text: Chinese Chinese Shanghai}
  - {class: china, text: Chinese Macao}
  - {class: other, text: Tokyo Japan Chinese}
query: Chinese Chinese Chinese Tokyo Japan
questions:
  a: vocabulary
  b: {ask: factor(Chinese | *), points: 2}
  c: {ask: posterior(china), points: 2}
  d: {ask: posterior(china), with: {model: binary}, points: 2}
  e: {ask: posterior(china), with: {model: bernoulli}, points: 3}
  f:
    text: Why does only the first model choose *china*?
    by: hand
    answer: It alone counts “Chinese” three times, which is enough to outweigh “Tokyo” and “Japan”.
expect:
  vocabulary: 6
  factor(Chinese | china): 3/7
  posterior(china): 4782969/6934265
  map: china
  d: 81/209
  e: 59049/309049
