"""Money is whole cents and pays are fractions, to one. This is how people write them."""

import re
from fractions import Fraction

MOST = 10**12  # cents: above any table, and exact in a JSON reader's double
NUMBER = r"(\d{1,12}(?:\.\d{1,2})?)"


def read_money(written: object) -> int:
    match = re.fullmatch(rf"[€$£]?\s*{NUMBER}\s*[€$£]?", str(written).strip())
    if not match or Fraction(match[1]) * 100 > MOST:
        raise ValueError(
            "must be an amount such as 10, 2.50 or 5000, with a point before the cents "
            "and nothing between the thousands"
        )
    return int(Fraction(match[1]) * 100)


def read_pays(written: object) -> Fraction:
    match = re.fullmatch(rf"{NUMBER}[\s-]*(:|to|for)[\s-]*{NUMBER}", str(written).strip().lower())
    if match and Fraction(match[3]):
        pays = Fraction(match[1]) / Fraction(match[3]) - (match[2] == "for")
        if pays > 0:
            return pays
    raise ValueError('must be a pay above nothing, such as "7:6", "7 to 6" or "10 for 1"')


def read_rate(written: object) -> Fraction:
    match = re.fullmatch(rf"{NUMBER}\s*%", str(written).strip())
    if not match or Fraction(match[1]) >= 100:
        raise ValueError('must be a percentage under 100, such as "5%" or "2.5%"')
    return Fraction(match[1]) / 100


def show_money(cents: int, currency: str = "") -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' * (cents < 0)}{currency}{whole}" + (f".{part:02}" if part else "")


def to_one(pays: Fraction) -> str:
    return f"{pays.numerator}:{pays.denominator}"


def for_one(pays: Fraction) -> str:
    if pays.denominator == 2:
        return f"{pays.numerator // 2 + 1}.5 for 1"
    return f"{pays.numerator + pays.denominator} for {pays.denominator}"


def show_rate(rate: Fraction, places: int = 2) -> str:
    whole, part = divmod(round(abs(rate) * 100 * 10**places), 10**places)
    return f"{'-' * (rate < 0)}{whole}.{part:0{places}}".rstrip("0").rstrip(".") + "%"


def round_down(cents: int, times: Fraction, step: int) -> int:
    return cents * times.numerator // (times.denominator * step) * step
