"""What runs beside learner code. It knows no expected value and gives no verdict."""
