"""Markdown for the results."""


def duration(seconds):
    for unit, scale in ("s", 1), ("ms", 1e3), ("µs", 1e6):
        if seconds * scale >= 0.9995 or unit == "µs":
            return f"{seconds * scale:.3g} {unit}"


def times(ratio):
    return f"{ratio:,.0f}×" if ratio >= 99.95 else f"{ratio:.{1 if ratio >= 3 else 2}f}×"


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(title, *columns):
    print(f"\n## {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))
