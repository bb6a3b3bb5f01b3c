age = int(input("Age: "))
if age >= 18:
    print("adult")
else:
    print("minor")
