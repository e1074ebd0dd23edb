kind: bayes
title: The witness and the taxi
source: The numbers of Tversky and Kahneman's cab problem
text: |
  In one town {{ prior(blue) }} of the taxis are blue and the rest are green. A taxi clips a parked car at night and
  drives off. A witness names the colour of a taxi correctly {{ P(says blue | blue) }} of the time, whichever it is,
  and says that this one was blue.
cases: taxis
prior: {blue: 15%, green: rest}
likelihood:
  says blue: {blue: 80%, green: 20%}
observed: says blue
questions:
  a: {ask: prior(blue) / prior(green), text: "What are the odds on blue before the witness speaks?"}
  b: {ask: likelihood(blue) / likelihood(green), text: "By what factor does the testimony multiply those odds?"}
  c: odds(blue)
  d: {ask: posterior(blue), text: "Which is nearest to the probability that the taxi was blue?", options: [0.12, 0.15, 0.41, 0.80]}
  e:
    text: How reliable would the witness have to be, for blue and green to be equally probable? Call the reliability $r$.
    ask: r
    with: {symbols: [r], likelihood: {says blue: {blue: r, green: 1 - r}}}
    where: posterior(blue) = 1/2
    points: 2
expect:
  a: 3/17
  b: 4
  odds(blue): 12/17
  posterior(blue): 12/29
  e: 17/20
