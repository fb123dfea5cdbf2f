"""Numbers written in words, in English or Chinese, as digits."""

import re

_UNITS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_BELOW_100 = re.compile(
    rf"\b(?:({'|'.join(_TENS)})(?:[ -]({'|'.join(_UNITS[1:10])}))?|({'|'.join(_UNITS)}))(?=s?\b)"
)
_CHINESE_DIGITS = str.maketrans("〇零一二两三四五六七八九", "001223456789")
_CHINESE_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10_000}


def in_digits(text: str) -> str:
    """The text is in lower case, with single spaces."""
    text = _BELOW_100.sub(_below_100, text)
    text = _scaled(_scaled(text, "hundred", 2), "thousand", 3)
    return re.sub(r"(?:\d+ ?)?[十百千万][\d十百千万]*", _chinese, text.translate(_CHINESE_DIGITS))


def _below_100(words: re.Match[str]) -> str:
    tens = 10 * (_TENS.index(words[1]) + 2) if words[1] else 0
    return str(tens + _UNITS.index(words[2] or words[3] or "zero"))


def _scaled(text: str, word: str, zeros: int) -> str:
    def number(found: re.Match[str]) -> str:
        return str(int(found[1] or 1) * 10**zeros + int(found[2] or 0))

    # In "a hundred and five cells" the five is taken as part of the number.
    return re.sub(rf"\b(?:(\d+) |a )?{word}\b(?:(?: and)? (\d{{1,{zeros}}})\b)?", number, text)


def _chinese(number: re.Match[str]) -> str:
    total, power = 0, 1
    for digits, unit in re.findall(r"(\d*) ?([十百千万])", number[0]):
        power = _CHINESE_POWERS[unit]
        if unit == "万":
            total = (total + int(digits or 0) or 1) * power
        else:
            total += int(digits or 1) * power
    last = re.split("[十百千万]", number[0])[-1]
    # 一百五 is 150, and 一百零五 is 105.
    return str(total + int(last or 0) * (power // 10 if len(last) == 1 else 1))
