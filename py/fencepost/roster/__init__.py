"""The class list: a plain table, Canvas's gradebook export or Moodle's grading worksheet."""
