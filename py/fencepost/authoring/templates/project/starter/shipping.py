def fee(goods):
    pass
