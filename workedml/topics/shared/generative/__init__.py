"""What the naive Bayes and discriminant lessons share: a row to classify, given parameters, and the last steps."""
