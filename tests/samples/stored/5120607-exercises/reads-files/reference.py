def count_words(path):
    with open(path) as file:
        return len(file.read().split())
