def your_function(values: list[int], limit: int) -> int:
    count = 0
    for value in values:
        if value <= limit:
            count += 1
    return count
