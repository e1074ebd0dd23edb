kind: concept
title: Four rules and a careless gardener
text: |
  Four rules claim to say which seedlings will flower. The gardener who kept the records is careless, so any label
  may be wrong.
data:
  columns: [light, soil, water, flowers]
  rows:
    - [sun, loam, daily, yes]
    - [sun, clay, daily, yes]
    - [sun, sand, weekly, no]
    - [shade, loam, daily, no]
    - [shade, clay, weekly, no]
target: flowers
positive: yes
hypotheses:
  sunny: light = sun
  watered: water = daily
  both: light = sun and water = daily
  rich: soil in [loam, clay] and not (light = shade and water = weekly)
prior: {sunny: 0.5, watered: 0.3, both: 0.05, rich: rest}
noise: 0.1
query: {light: sun, soil: loam, water: weekly}
questions:
  a: {ask: likelihood(*), points: 2}
  b: ml
  c: {ask: posterior(sunny), points: 2}
  d: map
  e: {ask: predictive(yes), points: 2}
  f: {ask: map, with: {noise: 0}, text: "Which rule would win if the records could be trusted?"}
expect:
  consistent: 1
  likelihood(both): 0.59049
  likelihood(sunny): 0.06561
  ml: both
  posterior(sunny): 5/14
  map: sunny
  predictive(yes): 33/70
  optimal: no
  f: both
