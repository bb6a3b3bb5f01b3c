def greet(name):
    print(f"Hello, {name}!")


def ask_age():
    age = int(input("Age: "))
    return "adult" if age >= 18 else "minor"
