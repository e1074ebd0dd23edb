kind: beta
title: A bent coin
text: |
  A bent coin lands heads, a *success*, with unknown probability $\theta$. It looks nearly fair, and the prior says so.
prior: {alpha: 5, beta: 5}
successes: 9
trials: 12
questions:
  a: mle
  b: alpha
  c: beta
  d: {ask: map, points: 2}
  e: {ask: mean, text: "How likely is the next toss to land heads?"}
  f: {ask: map, with: {prior: {alpha: 1, beta: 1}}, text: "Find the MAP estimate under a flat prior."}
  g:
    text: Another coin never lands heads. Find its MAP estimate under Jeffreys' prior; a sketch of the density will help.
    ask: map
    with: {prior: {alpha: 1/2, beta: 1/2}, successes: 0, trials: 4}
    points: 2
expect:
  mle: 3/4
  alpha: 14
  beta: 8
  map: 13/20
  mean: 7/11
  variance: 28/2783
  f: 3/4
  g: 0
