def search(rows, wanted):
    seen = []
    for row in rows:
        for item in row:
            if item is None:
                continue
            if item < 0:
                break
            if item == wanted:
                return seen
            seen.append(item)
        else:
            seen.append("whole")
            continue
        seen.append("cut")
        if len(seen) > 4:
            break
    else:
        return "absent", seen
    return "gave up", seen


def countdown(n):
    while n:
        n -= 1
        try:
            if n == 5:
                return 1 // 0
            if n == 2:
                break
        except ZeroDivisionError:
            print("failed to return")
        else:
            print("else", n)
        finally:
            print("finally", n)
    if n:
        return
    print("ran out")


def lazily(items):
    for item in items:
        if item == 2:
            break
    return list(items)


for wanted in (1, 4, 9):
    print(search([[1, None, 2], [3, -1, 9], [4]], wanted), search([[1, 2, 3, 5, -1], [4]], wanted))
print(countdown(7), countdown(1), lazily(iter(range(5))))
