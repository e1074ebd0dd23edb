kind: bayes
title: Five kinds of sweet bag
source: The numbers of Russell and Norvig, Artificial Intelligence, section 20.1
text: |
  A factory fills huge unmarked bags with cherry and lime sweets, to five recipes that run from all cherry (*h1*) to
  all lime (*h5*). You buy one bag, and unwrap sweets from it one at a time.
prior: {h1: 0.1, h2: 0.2, h3: 0.4, h4: 0.2, h5: 0.1}
likelihood:
  lime: {h1: 0, h2: 0.25, h3: 0.5, h4: 0.75, h5: 1}
observed: [lime, lime]
predict: [lime]
questions:
  a: {ask: posterior(*), points: 5}
  b: map
  c: {ask: predictive(lime), text: "How likely is the next sweet to be lime?", points: 2}
  d: {ask: map, with: {observed: [lime, lime, lime]}, text: "The third is lime too. Which recipe is now the most probable?"}
  e: {ask: predictive(lime), with: {observed: {lime: 10}}, text: "How likely is an eleventh lime, after ten in a row?", points: 2}
expect:
  evidence: 13/40
  posterior(h3): 4/13
  posterior(h4): 9/26
  map: h4
  ml: h5
  predictive(lime): 19/26
  d: h5
  e: 0.973
