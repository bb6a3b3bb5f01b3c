def your_function(values: list[int], limit: int) -> int:
    return 0
