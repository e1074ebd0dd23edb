kind: naive-bayes
title: Gaps in the vet's notes
text: |
  A vet recorded three signs in ten coughing dogs, and what each turned out to have. Some notes were never filled in.
  A new dog has a fever and is eating well; nobody knows whether it has been in kennels.
data:
  columns: [fever, appetite, kennels, diagnosis]
  rows:
    - [yes, poor, yes, infection]
    - [yes, good, yes, infection]
    - ['?', poor, no, infection]
    - [no, poor, yes, infection]
    - [yes, '?', '?', infection]
    - [yes, poor, yes, infection]
    - [no, good, no, allergy]
    - [no, good, '?', allergy]
    - [yes, good, no, allergy]
    - [no, poor, yes, allergy]
target: diagnosis
query: {fever: yes, appetite: good}
questions:
  a: prior(infection)
  b: {ask: factor(* | infection), points: 2}
  c: {ask: posterior(infection), points: 2}
  d:
    text: The owner rings to say that the dog has not been in kennels. What is the diagnosis now?
    ask: map
    with: {query: {fever: yes, appetite: good, kennels: no}}
expect:
  prior(infection): 3/5
  factor(fever | infection): 4/5
  factor(appetite | infection): 1/5
  posterior(infection): 32/57
  map: infection
  d: allergy
