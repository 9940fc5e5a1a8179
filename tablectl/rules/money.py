"""Money is whole cents, and a pay is a fraction, to one. This is how they are shown and rounded."""

from fractions import Fraction

from tablectl.language.message import Money

# This is above any table's stakes, and still exact for a JSON reader that uses doubles.
MOST_CENTS = 10**12


def show_money(cents: int, currency: str = "") -> str:
    return Money.of(cents, currency)


def to_one(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


def for_one(pays: Fraction) -> str:
    """A pay "for one" counts the stake that is handed back."""
    if pays.denominator == 2:
        return f"{pays.numerator // 2 + 1}.5 for 1"
    return f"{pays.numerator + pays.denominator} for {pays.denominator}"


def show_rate(rate: Fraction, places: int = 2) -> str:
    sign = "-" if rate < 0 else ""
    whole, part = divmod(round(abs(rate) * 100 * 10**places), 10**places)
    digits = f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")
    return f"{sign}{digits}%"


def round_down(cents: int, times: Fraction, step: int) -> int:
    """Multiplies an amount, and rounds the product down to a multiple of `step`."""
    return cents * times.numerator // (times.denominator * step) * step


def round_up(cents: int, step: int) -> int:
    return (cents + step - 1) // step * step
