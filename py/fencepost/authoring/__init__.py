"""For instructors: make a course, add cases, and measure how strong they are."""
