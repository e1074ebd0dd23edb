kind: bayes
title: The best hypothesis and the best prediction
source: The numbers of Mitchell, Machine Learning (1997), section 6.7
text: |
  After training, a learner is left with three hypotheses, whose probabilities are {{ prior(h1) }}, {{ prior(h2) }}
  and {{ prior(h3) }}. A new case arrives. The first hypothesis labels it *positive*, and the other two *negative*.
prior: {h1: 0.4, h2: 0.3, h3: 0.3}
likelihood:
  positive: {h1: 1, h2: 0, h3: 0}
  negative: {h1: 0, h2: 1, h3: 1}
observed: []
predict: [positive, negative]
questions:
  a: map
  b: {ask: predictive(*), points: 2}
  c: optimal
  d:
    text: The Gibbs classifier draws one hypothesis by its probability, and uses its label. How often is it wrong here?
    ask: 2 * predictive(positive) * predictive(negative)
    points: 2
expect:
  map: h1
  predictive(positive): 0.4
  predictive(negative): 0.6
  optimal: negative
  d: 12/25
