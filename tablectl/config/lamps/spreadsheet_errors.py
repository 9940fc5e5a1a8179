"""What a spreadsheet saves in place of a broken formula. In a map, it looks like a comment."""

import re

# In any language, most end in ! or ?, or have a slash: #REF!, #NAME?, #¡VALOR!, #N/A, #I/T.
# These few have neither.
PLAIN = r"NV|YOK|HIÁNYZIK|NEDOSTUPNÝ|NENÍ_K_DISPOZICI|NIEDOSTĘPNE|GETTING_DATA"
ERROR = rf"#(?:[¡¿]?[\w/.]+[!?]|\w+/\w+|{PLAIN})"
# It fills its cell, so only the line's end, the next cell or a count of LEDs can follow it.
WHOLE_CELL = re.compile(rf'({ERROR})(?: *$| *[",;\t+]| +[0-9]+ *$)')


def error_at_start(text: str) -> str | None:
    found = WHOLE_CELL.match(text)
    return found[1] if found and found[1].isupper() else None
