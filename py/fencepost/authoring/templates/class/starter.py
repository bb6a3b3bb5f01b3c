class YourClass:
    def __init__(self, limit: int) -> None:
        self.total = 0

    def add(self, amount: int) -> int:
        return 0
