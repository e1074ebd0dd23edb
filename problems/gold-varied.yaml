kind: bayes
title: Gold detection
text: |
  A marble from the mine is gold with probability {{ prior(gold) }}, and otherwise junk.
  A detector says *yes* to gold with probability {{ sensitivity }}, and rightly stays silent for junk with
  probability {{ specificity }}. It says *yes* to the marble in your hand.
cases: marbles
vary:
  rate: {from: 0.005, to: 0.05, step: 0.001}
  sensitivity: {from: 0.85, to: 0.99, step: 0.01}
  specificity: {from: 0.88, to: 0.97, step: 0.01}
require:
  - 0.05 < posterior(gold) < 0.45
  - sensitivity != specificity
prior: {gold: rate, junk: rest}
likelihood:
  yes: {gold: sensitivity, junk: 1 - specificity}
observed: yes
questions:
  a: joint(gold)
  b: joint(junk)
  c: {ask: P(gold | yes), points: 2}
  d: {ask: posterior(gold), with: {observed: [yes, yes]}, text: "You try it again. How likely is gold now?", points: 2}
expect:  # these hold in every variant
  map: junk
  ml: gold
  posterior(gold) + posterior(junk): 1
