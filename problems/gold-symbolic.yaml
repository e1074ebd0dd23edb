kind: bayes
title: Gold detection, for any mine
text: |
  A share $p$ of the marbles from a mine are gold, and the rest are junk. A detector says *yes* to gold with
  probability {{ P(yes | gold) }}, and to junk with probability {{ P(yes | junk) }}. It says *yes* to your marble.
symbols: [p]
prior: {gold: p, junk: rest}
likelihood:
  yes: {gold: 0.98, junk: 0.04}
observed: yes
questions:
  a: evidence
  b: {ask: posterior(gold), points: 2}
  c: {ask: p, where: posterior(gold) = 1/2, text: "Above what value of $p$ is gold the MAP hypothesis?", points: 2}
  d: {ask: p, where: posterior(gold) = 0.9, text: "How rich must the mine be for a *yes* to make you 90% sure?"}
expect:
  evidence: (47p + 2)/50
  posterior(gold): 49p/(47p + 2)
  c: 2/51
  d: 18/67
