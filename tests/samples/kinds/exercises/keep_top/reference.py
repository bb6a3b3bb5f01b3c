def keep_top(scores, lowest):
    index = 0
    while index < len(scores):
        if scores[index] < lowest:
            del scores[index]
        else:
            index += 1
