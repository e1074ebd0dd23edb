kind: naive-bayes
title: A zero count, and three cures
source: The weather table of Quinlan (1986)
text: |
  In fourteen days, no game of tennis was ever called off under an overcast sky. Today is overcast and hot, with high
  humidity and a wind. Is a game really certain?
data: data/weather.csv
target: play
query: {outlook: overcast, temperature: hot, humidity: high, windy: true}
questions:
  a: factor(outlook | no)
  b: posterior(no)
  c: {ask: factor(* | no), with: {smoothing: {alpha: 1}}, points: 2}
  d: {ask: posterior(no), with: {smoothing: {alpha: 1}}, points: 2}
  e: {ask: posterior(no), with: {smoothing: {alpha: 1, prior: 1}}}
  f: {ask: posterior(no), with: {smoothing: {m: 6}}, points: 2}
  g:
    text: What happens to the posterior as $m$ grows without limit, and why?
    by: hand
    answer: Every factor tends to 1/k in both classes, so the factors cancel and the posterior tends to the prior.
expect:
  factor(outlook | no): 0
  posterior(yes): 1
  c.outlook: 1/8
  d: 605/1389
  e: 3267/7187
  f: 21875/51157
