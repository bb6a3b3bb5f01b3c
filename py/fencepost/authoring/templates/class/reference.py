class YourClass:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.total = 0

    def add(self, amount: int) -> int:
        if self.total + amount > self.limit:
            raise ValueError("over the limit")
        self.total += amount
        return self.total
