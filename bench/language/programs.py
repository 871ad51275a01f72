"""The programs of programs.tardy. Prints the result of the one that is named, and its seconds."""

import sys
import time


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def calls() -> int:
    return fib(33)


def loops() -> int:
    total = 0
    for i in range(4000):
        for j in range(4000):
            if (i + j) % 3 == 0:
                total += j
            else:
                total -= 1
    return total


def floats() -> int:
    inside = 0
    for row in range(500):
        for column in range(500):
            cx, cy = column / 250.0 - 1.5, row / 250.0 - 1.0
            x, y, turns = 0.0, 0.0, 0
            while turns < 50 and x * x + y * y <= 4.0:
                x, y = x * x - y * y + cx, 2.0 * x * y + cy
                turns += 1
            if turns == 50:
                inside += 1
    return inside


def strings() -> int:
    total = 0
    for turn in range(40):
        words = [f"item{i}-{turn}" for i in range(20000)]
        for word in " ".join(words).upper().split(" "):
            if "77" in word:
                total += len(word)
    return total


def lists() -> int:
    primes = 0
    for _ in range(5):
        crossed = [False for _ in range(1000000)]
        for i in range(2, 1000000):
            if not crossed[i]:
                primes += 1
                for multiple in range(i * 2, 1000000, i):
                    crossed[multiple] = True
    return primes


def maps() -> int:
    names = [f"key{i}" for i in range(5000)]
    counts: dict[str, int] = {}
    for i in range(4000000):
        name = names[i * 7 % 5000]
        counts[name] = counts.get(name, 0) + i % 3
    return counts["key7"] + len(counts)


class Point:
    __slots__ = ("x", "y")

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y


def moved(point: Point, step: int) -> Point:
    return Point(point.y + step, point.x % 1000)


def records() -> int:
    point, total = Point(0, 0), 0
    for i in range(3000000):
        point = moved(point, i % 7)
        total += point.x
    return total


step, modulus, balance = 3, 1000003, 0


def agents() -> int:
    global balance
    for i in range(10000000):
        balance = (balance + step + i) % modulus
    return balance


start = time.process_time()
result = globals()[sys.argv[1]]()
print(result, time.process_time() - start)
