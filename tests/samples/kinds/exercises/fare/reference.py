age = int(input("Age: "))
print("Ticket")
if age >= 65:
    print("Fare: 0")
else:
    print("Fare: 1400")
print("Thank you")
