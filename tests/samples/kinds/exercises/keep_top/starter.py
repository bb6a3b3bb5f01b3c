def keep_top(scores, lowest):
    pass
