from prices import total

amounts = [int(word) for word in input("Prices: ").split()]
print("Total:", total(amounts))
