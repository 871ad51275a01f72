function agent(n: number): string {
  return `/// Shop number ${n}.
agent Shop${n} {
    record Item { name: str, count: int, price: float }
    enum State { Open, Closed(str) }
    let limit: int = ${n + 10} @verified
    items: [Item] = []
    invariant(items.len() <= limit)

    /// Adds an item, and gives the value of the stock.
    fn add(name: str, count: int, price: float) -> float {
        if count <= 0 || name.is_empty() { fail "cannot add {count} of {name}" }
        items.push(Item { name, count, price })
        total: float = 0.0
        for item in items {
            total = total + item.price * item.count
        }
        return total
    }

    private fn describe(state: State) -> str {
        let cheap = items.filter(|item| item.price < ${n}.5).len()
        match state { Open => "open with {cheap}", Closed(why) => "closed: {why}" }
    }
}

`;
}

const LINES_PER_AGENT = agent(0).split("\n").length - 1;

/** A program of about this many lines. */
export function largeSource(lines: number): string {
  return Array.from({ length: Math.ceil(lines / LINES_PER_AGENT) }, (_, n) => agent(n)).join("");
}
