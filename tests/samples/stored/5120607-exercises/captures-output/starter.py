def greet(name):
    pass


def ask_age():
    pass
