def total(amounts):
    pass
