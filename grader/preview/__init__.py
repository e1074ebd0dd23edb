"""`bayesym preview`: a problem in the browser, for its author to edit or a student to practise."""
