kind: bayes
title: Screening for a rare disease
source: The numbers of Mitchell, Machine Learning (1997), section 6.2.1
text: |
  A disease affects {{ prior(ill) }} of the people who come to a clinic. The clinic's test is *positive* for
  {{ P(positive | ill) }} of those who are ill, and for {{ P(positive | well) }} of those who are well.
  A patient's test comes back positive.
cases: patients
prior: {ill: 0.8%, well: rest}
likelihood:
  positive: {ill: 98%, well: 3%}
observed: positive
questions:
  a: {ask: P(positive), text: "How likely is a positive test, for a patient about whom we know nothing?"}
  b: {ask: P(ill | positive), working: true, points: 3}
  c: map
  d: ml
  e: {ask: posterior(ill), with: {observed: [positive, positive]}, text: "The test is repeated. How likely is the disease now?", points: 2}
  f: {ask: posterior(ill), with: {observed: [positive, not positive]}, text: "Suppose instead that the second test disagrees."}
  g:
    text: The test is rarely wrong. Explain to the patient why one positive result is still probably a false alarm.
    by: hand
    answer: So few people are ill that the false positives among the well outnumber the true positives.
    points: 2
expect:
  evidence: 0.0376
  posterior(ill): 49/235
  map: well
  ml: ill
  e: 2401/2680
  f: 49/9070
