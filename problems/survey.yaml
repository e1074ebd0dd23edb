kind: naive-bayes
title: A survey, already counted
text: |
  A college asked its students whether they went to the tutorials and whether they had a job, and matched the replies
  with the exam results.
data:
  columns: [tutorials, job, result, students]
  rows:
    - [yes, no, pass, 72]
    - [yes, yes, pass, 36]
    - [no, no, pass, 28]
    - [no, yes, pass, 14]
    - [yes, no, fail, 4]
    - [yes, yes, fail, 11]
    - [no, no, fail, 16]
    - [no, yes, fail, 19]
target: result
count: students
query: {tutorials: no, job: yes}
questions:
  a: prior(fail)
  b: {ask: factor(* | fail), points: 2}
  c: {ask: posterior(fail), points: 2}
  d: {text: "Of the students who had a job and missed the tutorials, what share actually failed?", answer: 19/33}
  e:
    text: Why do your last two answers differ?
    by: hand
    answer: Among those who failed, having a job and missing the tutorials are not quite independent.
expect:
  prior(fail): 1/4
  factor(tutorials | fail): 7/10
  factor(job | fail): 3/5
  posterior(fail): 3/5
  map: fail
