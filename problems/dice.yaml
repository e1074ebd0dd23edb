kind: bayes
title: A die from the drawer
source: After MIT 18.05 (2014), problem set 2
text: |
  A drawer holds one four-sided die, one six-sided die and two eight-sided dice. A friend takes one at random, rolls it
  behind a screen, and calls out the number.
weights: {d4: 1, d6: 1, d8: 2}
likelihood:
  three: {d4: 1/4, d6: 1/6, d8: 1/8}
  six: {d4: 0, d6: 1/6, d8: 1/8}
observed: three
questions:
  a: prior(d8)
  b: {ask: posterior(*), points: 3}
  c: {ask: map, text: "Which die is the most probable? If there is a tie, name every die in it."}
  d: {ask: P(six | three), text: "The same die is rolled again. How likely is a six?", points: 2}
  e: {ask: posterior(*), with: {observed: [three, six]}, text: "It is a six. Update your beliefs.", points: 3}
expect:
  prior(d8): 1/2
  posterior(d4): 3/8
  posterior(d6): 1/4
  map: [d4, d8]
  P(six | three): 17/192
  e.d4: 0
  e.d6: 8/17
