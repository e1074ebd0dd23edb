kind: bayes
title: Ship it or scrap it
text: |
  A foundry's castings are cracked with probability {{ prior(cracked) }}. Each is tapped with a hammer, and this one
  sounds *dull*. It must now be shipped, X-rayed (and recast if it is cracked), or scrapped. The losses are in euros.
cases: castings
prior: {sound: rest, cracked: 0.1}
likelihood:
  dull: {sound: 0.2, cracked: 0.6}
observed: dull
loss:
  ship: {sound: 0, cracked: 200}
  x-ray: {sound: 15, cracked: 55}
  scrap: {sound: 40, cracked: 40}
questions:
  a: posterior(cracked)
  b: map
  c: {ask: expected(*), points: 3}
  d: decision
  e: {ask: decision, with: {observed: not dull}, text: "The next casting rings clearly. What is best for that one?", points: 2}
  f: {text: "Is the best action always the one that suits the MAP hypothesis?", options: [Yes, No], answer: No}
expect:
  posterior(cracked): 1/4
  map: sound
  expected(ship): 50
  expected(x-ray): 25
  expected(scrap): 40
  decision: x-ray
  e: ship
