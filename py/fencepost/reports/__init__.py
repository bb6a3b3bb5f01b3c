"""What a grading run writes, in each format."""
