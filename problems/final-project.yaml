kind: writeup
title: Final project
text: Carry out a machine-learning project of your own, and write it up as a research paper.
proposal:
  due: 2027-03-07
  options:
    - Apply an advanced algorithm to a novel data set.
    - Extend an algorithm.
    - Compare several algorithms.
teams: More work is expected of a team than of one person.
due: 2027-04-25
timezone: America/New_York
pages: {min: 8, max: 12}
sections:
  Background: [Introduction]
  Related work: [Prior work, Literature review]
  Method: [Methodology, Approach]
  Results: [Experiments, Experimental results, Evaluation]
  Conclusion and future work: []
  References: [Bibliography, Works cited]
references: 10
points: {pages: 1, sections: 2, references: 1, deadline: 1, quality: 15}
