def fee(goods):
    if goods >= 50:
        return 0
    return 3
