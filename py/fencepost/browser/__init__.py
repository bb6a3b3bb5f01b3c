"""What the page asks of Python, in the judge worker."""
