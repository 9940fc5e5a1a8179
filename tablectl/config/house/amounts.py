"""Sums of money, pays and percentages, as people write them."""

import re
from fractions import Fraction

from tablectl.rules.money import MOST_CENTS

NUMBER = r"(\d{1,12}(?:\.\d{1,2})?)"


def read_money(written: object) -> int:
    match = re.fullmatch(rf"[€$£]?\s*{NUMBER}\s*[€$£]?", str(written).strip())
    if not match or Fraction(match[1]) * 100 > MOST_CENTS:
        raise ValueError(
            "must be an amount such as 10, 2.50 or 5000, with a point before the cents "
            "and nothing between the thousands"
        )
    return int(Fraction(match[1]) * 100)


def read_pays(written: object) -> Fraction:
    match = re.fullmatch(rf"{NUMBER}[\s-]*(:|to|for)[\s-]*{NUMBER}", str(written).strip().lower())
    if match and Fraction(match[3]):
        pays = Fraction(match[1]) / Fraction(match[3])
        if match[2] == "for":
            # A pay "for one" counts the stake that is handed back.
            pays -= 1
        if pays > 0:
            return pays
    raise ValueError('must be a pay above nothing, such as "7:6", "7 to 6" or "10 for 1"')


def read_rate(written: object) -> Fraction:
    match = re.fullmatch(rf"{NUMBER}\s*%", str(written).strip())
    if not match or Fraction(match[1]) >= 100:
        raise ValueError('must be a percentage under 100, such as "5%" or "2.5%"')
    return Fraction(match[1]) / 100
