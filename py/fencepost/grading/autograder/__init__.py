"""The Gradescope autograder: the zip to upload, and what runs inside it."""
