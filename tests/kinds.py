"""A course with a class, a program and a function that changes its argument."""

from support import SAMPLES

COURSE = SAMPLES / "kinds"

RIGHT = {
    "account": """\
class Account:
    def __init__(self, money):
        self.balance = money

    def withdraw(self, amount):
        if amount <= self.balance:  # can we pay?
            self.balance = self.balance - amount
        else:
            raise ValueError("too much")
""",
    "fare": """\
years = int(input("How old are you? "))
print("Ticket")
fare = 1400
if years >= 65:
    fare = 0
print("Fare:", fare)
print("Thank you")
""",
    "keep_top": """\
def keep_top(scores, lowest):
    for score in list(scores):
        if score < lowest:
            scores.remove(score)
""",
}

_SLIPS = {"account": ("<=", "<"), "fare": (">=", ">"), "keep_top": ("<", "<=")}
OFF_BY_ONE = {name: source.replace(*_SLIPS[name]) for name, source in RIGHT.items()}
SLIPPED_LINE = {"account": 6, "fare": 4, "keep_top": 3}
