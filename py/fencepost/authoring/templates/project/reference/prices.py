from shipping import fee


def total(amounts):
    goods = sum(amounts)
    return goods + fee(goods)
