"""Read questions and answers from the Stack Exchange API."""
