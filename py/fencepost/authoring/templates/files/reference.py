import csv


def your_function(source, target):
    with open(source, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with open(target, "w", encoding="utf-8") as file:
        for row in rows:
            if int(row["score"]) >= 60:
                print(row["id"], file=file)
