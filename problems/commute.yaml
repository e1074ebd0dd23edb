kind: naive-bayes
title: Late for work
text: |
  A commuter logs each bus journey, and whether it got her to work on time. She keeps the latest five journeys aside,
  to test the classifier that she builds from the rest.
data: data/commute.csv
target: arrival
smoothing: {alpha: 1}
query: {weather: rain, day: weekday, start: late, bus: express}
test: data/commute-test.csv
questions:
  a: {ask: factor(weather=* | *), points: 3}
  b: {ask: posterior(late), working: true, points: 4}
  c: {ask: accuracy, points: 3}
  d: {ask: parameters, text: "How many free parameters does this classifier have, counting the prior?"}
  e: {ask: joint_parameters, text: "How many would it need without the assumption of independence?"}
expect:
  factor(weather=snow | late): 4/11
  posterior(late): 11466/18341
  map: late
  accuracy: 3/5
  parameters: 11
  joint_parameters: 47
