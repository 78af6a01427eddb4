"""The terminal's colours, which `solve` and `demo` share."""

_CODES = {  # SGR parameters
    "wall": "34;44",
    "floor": "2",
    "route": "1;33",
    "start": "1;30;42",
    "goal": "1;37;41",
    "searched": "36",
}


def coloured(text: str, part: str) -> str:
    return f"\x1b[{_CODES[part]}m{text}\x1b[0m"
