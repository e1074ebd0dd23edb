kind: concept
title: Brute-force MAP learning of EnjoySport
source: The table of Mitchell, Machine Learning (1997), chapters 2 and 6
text: |
  We have watched a friend on four days, and want to learn on which days he enjoys his water sport.
attributes:
  Sky: [Sunny, Cloudy, Rainy]
  AirTemp: [Warm, Cold]
  Humidity: [Normal, High]
  Wind: [Strong, Light]
  Water: [Warm, Cool]
  Forecast: [Same, Change]
hypotheses: conjunctions
data: data/enjoysport.csv
target: EnjoySport
positive: yes
query: {Sky: Sunny, AirTemp: Cold, Humidity: Normal, Wind: Strong, Water: Warm, Forecast: Same}
questions:
  a: hypotheses
  b: {ask: consistent, points: 2}
  c: evidence
  d: {ask: posterior(consistent), text: "What is the posterior of each consistent hypothesis?"}
  e: {ask: predictive(yes), text: "How likely is he to enjoy the new day?", points: 2}
  f: optimal
  g: {text: "Under these assumptions, is every consistent hypothesis a MAP hypothesis?", options: [Yes, No], answer: Yes}
expect:
  hypotheses: 973
  consistent: 6
  evidence: 6/973
  d: 1/6
  predictive(yes): 1/3
  optimal: no
