kind: bayes
title: Three doors
source: Selvin's Monty Hall problem (1975)
text: |
  A car is behind one of the doors *A*, *B* and *C*. You point at A. The host, who knows where the car is, always opens
  one of the other doors and never shows the car; when he has a choice he tosses a coin. He opens B, and offers to
  let you switch to C. Each hypothesis names the door with the car, and the utility is the number of cars that you win.
cases: games
prior: uniform
likelihood:
  opens B: {A: 1/2, B: 0, C: 1}
observed: opens B
utility:
  stay: {A: 1, B: 0, C: 0}
  switch: {A: 0, B: 0, C: 1}
questions:
  a: evidence
  b: {ask: posterior(*), points: 3}
  c: {ask: decision, text: "Should you stay or switch?"}
  d:
    text: Another host, given the choice, opens B with probability $q$. How likely is it now that switching wins?
    ask: posterior(C)
    with: {symbols: [q], likelihood: {opens B: {A: q, B: 0, C: 1}}}
    points: 2
expect:
  evidence: 1/2
  posterior(A): 1/3
  posterior(C): 2/3
  expected(switch): 2/3
  decision: switch
  d: 1/(1 + q)
