"""The words that teachers use for each part of a goal, as regular expressions."""

import re
from collections.abc import Callable

from game.analysis.goals.goal import Span
from game.analysis.goals.spelled import in_digits
from game.model.numerals import plain

KINDS = {
    "still life": "still[ -]?li(?:fes?|ves)|静物",
    "oscillator": "oscillat(?:ors?|es)|[振震]荡器",
    "spaceship": "space ?ships?|飞船",
    "gun": "guns?|枪",
    "puffer": "puffers?(?: train)?|喷烟者|喷烟器",
    "rake": "rakes?|耙子|耙",
    "dies": "(?:dies|die|vanishes)(?: out)?|消亡|灭绝|死亡|消失",
    "settles": "settles(?: down)?|stabili[sz]es|趋于稳定|稳定",
}
COMPARISONS: dict[str, Callable[[int], Span]] = {
    "at least|not? (?:fewer|less) than|min(?:imum)?|>=|≥|至少|最少|不少于": Span,
    "at most|not? more than|max(?:imum)?|up to|within|in|<=|≤|最多|至多|不超过|不多于": (
        lambda number: Span(0, number)
    ),
    "(?:more|longer|greater) than|over|>|超过|多于|大于": lambda number: Span(number + 1),
    "(?:fewer|less) than|under|<|少于|小于": lambda number: Span(0, number - 1),
    "exactly|after|only|just|=|恰好|正好|只用|只有": lambda number: Span(number, number),
}

_LINK = r"(?:[ :-]|of\b|for\b|is\b|为|是|用|有)*"
_COMPARISON = rf"(?P<comparison>{'|'.join(COMPARISONS)})?{_LINK}"
# "And" joins the ends of a range only after "between": not in "period 2 and 3 cells".
_NUMBER = (
    r"(?P<between>between |介于|在)?(?P<number>\d{1,18})"
    r"(?: ?(?:-|to|到|至|~|(?(between)(?:and|和)|(?!))) ?(?P<top>\d{1,18})(?:之间)?)?"
)
_AMOUNT = rf"{_LINK}{_COMPARISON}{_NUMBER}(?P<plus>\+)?"
_OR_MORE, _OR_FEWER = r"or more|or longer|min\b|以上", r"or fewer|or less|max\b|以内|以下|内|后"
_OR = f" ?(?:(?P<more>{_OR_MORE})|(?P<fewer>{_OR_FEWER}))?"
_GENERATIONS = " ?(?:generations?|gens?|steps?|代|步)"
_SURVIVES = "(?:survives?|stays? alive|存活|活)"
MEASURES = [
    ("period", rf"(?:period|周期|p){_AMOUNT}{_OR}"),
    ("lifetime", rf"(?:life ?time|life ?span|lives?|lasts?|寿命){_AMOUNT}(?:{_GENERATIONS})?{_OR}"),
    ("lifetime", rf"{_AMOUNT}{_GENERATIONS}{_OR}"),
    ("cells", rf"{_AMOUNT}[ -]?(?:live |starting )?(?:cells?|个?活?细胞){_OR}"),
    ("cells", rf"(?:population|cells|细胞数量?){_AMOUNT} ?个?{_OR}"),
]
SURVIVAL = (
    rf"(?:至少)?{_SURVIVES}{_LINK}(?:at least|至少)? ?(?P<number>\d{{1,18}})\+?"
    rf"(?:{_GENERATIONS})?(?: or more|以上)?"
)
AT_GENERATION = r"(?:(?P<by>by)|at|in) generation (?P<number>\d{1,18})|第 ?(?P<nth>\d{1,18}) ?代时?"
KEEP = (
    r"(?:keeps?|keeping) (?:all )?(?:of )?(?:the )?(?:starting|initial|given|original) cells"
    r"|(?:保留|保持)(?:所有|全部)?的?(?:初始|起始|原有|原来|已有)的?细胞"
)
ONE_OBJECT = (
    r"(?:(?:exactly|only|just) )?(?:1|(?:1 )?single) (?:object|piece)\b"
    r"|(?:恰好|正好|只有|只剩下?)?(?:1 ?|单)个(?:物体|对象)"
)
BECOMES = (
    r"(?:becomes?|(?:turns?|settles?(?: down)?) (?:in)?to|ends?(?: up)? as"
    r"|变成|变为|成为|稳定[成为]) ?(?:an? |1 ?[个艘把]?)?"
)
MADE_FROM = r"(?:from|using|out of|用|由) ?(?:an? |the )?"
COUNT = r"(?:(?:at least|至少)? ?(?P<count>[1-9]\d{0,2}) ?[x×个艘架]? ?)?"
APGCODE = r"x[spq]\d+_[0-9a-z]+"
FILLER = (
    r"[\s,;:.、。!()]|1 ?[个艘把](?!\d)|1 |(?:an?|the|and|with|of|that|in|from|using|object|pattern"
    r"|makes?|produces?|leaves?|becomes?|build|create|design|draw|find|all|it)\b"
    r"|生成|产生|做出?|得到|画出?|设计|找[到出]|构造|最终|最后|变成|全部|留下|剩下|请|图案|的|且|并|和|用|在|让|它们?"
)


def tidied(text: str) -> str:
    """In lower case, with single spaces and with numbers as plain digits."""
    text = " ".join(plain(re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)).lower().split())
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("loaves", "loafs")
    return in_digits(text)
