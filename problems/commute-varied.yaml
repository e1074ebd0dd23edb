kind: naive-bayes
title: Late for work
text: |
  A commuter logs some bus journeys, and whether each got her to work on time. Predict how tomorrow's will go.
vary:
  journeys: {choose: 12, of: 18}
  sky: [dry, rain, snow]
  when: [early, late]
  service: [express, local]
require:
  - 0.1 < posterior(late) < 0.9
  - posterior(late) != 1/2
  - prior(late) != 1/2
data: data/commute.csv
rows: journeys
target: arrival
attributes:
  weather: [dry, rain, snow]
  day: [weekday, weekend]
  start: [early, late]
  bus: [express, local]
smoothing: {alpha: 1}
query: {weather: sky, day: weekday, start: when, bus: service}
questions:
  a: prior(late)
  b: factor(weather | late)
  c: {ask: joint(*), points: 2}
  d: {ask: posterior(late), points: 2}
  e: map
expect:  # these hold in every variant
  parameters: 11
  joint_parameters: 47
