def count_words(path):
    pass
