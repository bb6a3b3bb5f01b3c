"""A report's sections and sentences, chosen once for the page, the terminal and the HTML report."""
