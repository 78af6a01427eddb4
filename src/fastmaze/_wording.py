"""Sizes and counts, as messages and reprs write them."""


def size_text(shape: tuple[int, ...]) -> str:
    return "x".join(map(str, shape))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
