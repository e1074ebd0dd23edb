kind: assignment
title: Stored homework
seed: stored
problems:
  gold:
    kind: bayes
    vary:
      b: {from: 5%, to: 20%, step: 1%}
      s: [0.9, 0.95]
    prior: {gold: b, junk: rest}
    likelihood:
      yes: {gold: s, junk: 0.2}
    observed: yes
    questions: {a: joint(gold), b: {ask: posterior(gold), points: 2}}
  days:
    kind: naive-bayes
    vary:
      kept: {choose: 5, of: 7}
      day: [{sky: sun}, {sky: rain}]
    data: days.csv
    rows: kept
    target: play
    query: day
    smoothing: {alpha: 1}
    attributes: {sky: [sun, rain]}
    questions: {a: joint(yes)}
