kind: naive-bayes
title: Sorting fruit from given tables
text: |
  A packing line carries apples, pears and quinces. A camera reports each fruit's colour and shape, and a scale gives
  its mass in grams. The tables have already been estimated.
prior: {apple: 0.6, pear: 0.3, quince: 0.1}
numeric: [mass]
factors:
  colour:
    green: {apple: 0.3, pear: 0.6, quince: 0.1}
    yellow: {apple: 0.2, pear: 0.3, quince: 0.9}
    red: {apple: 0.5, pear: 0.1, quince: 0}
  shape:
    round: {apple: 0.9, pear: 0.2, quince: 0.5}
    tapered: {apple: 0.1, pear: 0.8, quince: 0.5}
  mass:
    mean: {apple: 170, pear: 180, quince: 260}
    sd: {apple: 20, pear: 25, quince: 40}
query: {colour: yellow, shape: tapered}
questions:
  a: {ask: joint(*), points: 3}
  b: map
  c: {ask: P(colour=yellow), text: "What share of all the fruit is yellow?"}
  d: {ask: posterior(quince), with: {query: {colour: yellow, shape: tapered, mass: 230}}, points: 3}
expect:
  joint(apple): 0.012
  joint(pear): 0.072
  joint(quince): 0.045
  map: pear
  P(colour=yellow): 3/10
  d: 0.6817
