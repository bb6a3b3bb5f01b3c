"""Makes valid inputs from the cases, and smaller ones from a failing one."""
