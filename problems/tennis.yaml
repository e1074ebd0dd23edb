kind: naive-bayes
title: Play tennis
source: The weather table of Quinlan (1986)
text: |
  For fourteen days we noted the weather, and whether a game of tennis went ahead.
  Today is rainy and cool, with high humidity and no wind. Will there be a game?
data: data/weather.csv
target: play
query: {outlook: rainy, temperature: cool, humidity: high, windy: false}
questions:
  a: prior(yes)
  b: factor(outlook | yes)
  c: {ask: joint(*), points: 2}
  d: posterior(yes)
  e: {ask: map, text: "Does Naive Bayes predict a game?"}
expect:
  prior(yes): 9/14
  joint(yes): 1/63
  joint(no): 8/875
  posterior(yes): 125/197
  map: yes
