kind: naive-bayes
title: Who will default?
source: The table of Tan, Steinbach and Kumar, Introduction to Data Mining (2006), chapter 5
text: |
  A lender knows whether each of ten past borrowers owned a home, their marital status, their income in thousands,
  and whether they defaulted. A single applicant who rents, and earns 95 thousand, asks for a loan.
data:
  columns: [owner, status, income, default]
  rows:
    - [yes, single, 125, no]
    - [no, married, 100, no]
    - [no, single, 70, no]
    - [yes, married, 120, no]
    - [no, divorced, 95, yes]
    - [no, married, 60, no]
    - [yes, divorced, 220, no]
    - [no, single, 85, yes]
    - [no, married, 75, no]
    - [no, single, 90, yes]
target: default
numeric: [income]
query: {owner: no, status: single, income: 95}
questions:
  a: mean(income | *)
  b: {ask: variance(income | *), points: 2}
  c: {ask: factor(income | *), points: 2}
  d: {ask: posterior(yes), points: 2}
  e: {ask: sd(income | yes), with: {variance: population}}
expect:
  mean(income | no): 110
  variance(income | no): 2975
  variance(income | yes): 25
  factor(income | yes): 0.048394
  factor(income | no): 0.0070428
  posterior(yes): 0.92322
  e: 4.082
