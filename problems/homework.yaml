kind: assignment
title: "Homework: Bayesian learning"
text: |
  Answer every part. Your numbers are your own, so discuss methods with your classmates rather than results.
seed: replace this with private text of your own
problems:
  gold: gold-varied.yaml
  sport: enjoysport.yaml
  commute: commute-varied.yaml
questions:
  evidence: {text: "Does the MAP hypothesis depend on $P(D)$?", options: [Yes, No], answer: No}
  naive:
    text: Naive Bayes often classifies well even where its assumption of independence is false. Suggest why.
    by: hand
    answer: The choice needs only the right class to have the largest joint, not the joints to be accurate.
    points: 2
