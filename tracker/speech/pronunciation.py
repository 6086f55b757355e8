"""How English words sound: from PocketSphinx's dictionary, or else guessed from their spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from pathlib import Path

from tracker.speech.patterns import PRONUNCIATIONS

# Each word's ways of being said, as phones with spaces between them.
Dictionary = Mapping[str, Sequence[str]]

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SIGNS = {"&": "and", "@": "at", "+": "plus", "%": "percent"}
_PART = re.compile(r"\d{1,2}[:.]\d\d(?!\d)|\d+|[a-z']+|[&@+%]")
_MOST_WAYS = 8
_SHORTEST_HALF = 3

# The first rule that fits is used. `V` is any vowel letter, and `C` any other.
_RULES = (
    "tion=SH AH N,sion=ZH AH N,ough=AO,igh=AY,tch=CH,ch=CH,sh=SH,th=TH,ph=F,ck=K,ng=NG,qu=K W,wh=W,^kn=N,"
    "^wr=R,gh=,ee=IY,ea=IY,ie=IY,oo=UW,oa=OW,ou=AW,ow=OW,oi=OY,oy=OY,ai=EY,ay=EY,ei=EY,au=AO,aw=AO,ew=UW,ue=UW,"
    "ar(?!V)=AA R,or(?!V)=AO R,[eiu]r(?!V)=ER,a(?=Ces?$)=EY,i(?=Ces?$)=AY,o(?=Ces?$)=OW,u(?=Ces?$)=UW,"
    "(?<=VC)e(?=s?$)=,(?<=CC)e$=,a$=AH,o$=OW,[iy]$=IY,i(?=V)=IY,y(?=V)=Y,c(?=[eiy])=S,g(?=e)=JH,"
    "a=AE,e=EH,i=IH,o=AA,u=AH,y=IH,b=B,c=K,d=D,f=F,g=G,h=HH,j=JH,k=K,l=L,m=M,n=N,p=P,q=K,r=R,s=S,t=T,v=V,w=W,"
    "x=K S,z=Z"
)
_PATTERNS, _PHONES = zip(*(rule.rsplit("=", 1) for rule in _RULES.split(",")), strict=True)
_RULE = re.compile(
    "|".join(f"({each})" for each in _PATTERNS).replace("V", "[aeiou]").replace("C", "[^aeiou]")
)


@cache
def sphinx_dictionary() -> Dictionary:
    from pocketsphinx import get_model_path

    found: dict[str, list[str]] = defaultdict(list)
    for line in Path(get_model_path("en-us/cmudict-en-us.dict")).read_text(encoding="utf-8").splitlines():
        entry, _, phones = line.partition(" ")
        found[entry.partition("(")[0]].append(phones)
    for word, added in PRONUNCIATIONS.items():
        found[word] += added
    return dict(found)


def pronunciations(text: str, dictionary: Dictionary) -> list[str]:
    """Some ways to say a word or a phrase, the usual one first. There is none for another alphabet."""
    plain = unicodedata.normalize("NFKD", text.lower().replace("’", "'")).encode("ascii", "ignore").decode()
    parts = [ways for part in _PART.findall(plain) if (ways := list(_ways(part, dictionary)))]
    # Ordered by how many parts are said in an unusual way, so that the cut leaves no part with just one.
    ranks = sorted(islice(product(*(range(len(ways)) for ways in parts)), 256), key=sum)[:_MOST_WAYS]
    said = (" ".join(ways[rank] for ways, rank in zip(parts, each, strict=True)) for each in ranks)
    return list(dict.fromkeys(filter(None, said)))


def said_numbers(digits: str) -> list[str]:
    """A whole number, or a time of day, in words."""
    small = _SMALL.split()
    if not digits.isdigit():
        hour, minute = (said_numbers(str(int(each)))[0] for each in re.split("[:.]", digits))
        if minute == "zero":
            return [hour, f"{hour} o'clock"]
        return [f"{hour} {'oh ' * (digits[-2] == '0')}{minute}"]
    if len(digits) > 4 or (len(digits) > 2 and digits[0] == "0"):
        return [" ".join(small[int(digit)] for digit in digits)]
    if (number := int(digits)) <= 20:
        return [small[number]]
    if number < 100:
        return [f"{_TENS.split()[number // 10 - 2]} {small[number % 10]}".removesuffix(" zero")]
    unit, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    whole = f"{small[number // unit]} {name} {said_numbers(str(number % unit))[0]}".removesuffix(" zero")
    return [whole, said_numbers(f"{number // 100}:{number % 100:02}")[0]] if number % 100 else [whole]


def _ways(part: str, dictionary: Dictionary) -> Iterator[str]:
    if part[0].isdigit():
        for said in said_numbers(part):
            yield " ".join(next(_ways(word, dictionary)) for word in said.split())
    elif (word := _SIGNS.get(part, part)) in dictionary:
        yield from dictionary[word]
    elif letters := word.replace("'", ""):
        if not re.search("[aeiouy]", letters) and all(f"{letter}." in dictionary for letter in letters):
            yield " ".join(dictionary[f"{letter}."][0] for letter in letters)
            return
        cuts = range(len(letters) - _SHORTEST_HALF, _SHORTEST_HALF - 1, -1)
        halves = ((letters[:cut], letters[cut:]) for cut in cuts)
        known = (pair for pair in halves if all(half in dictionary for half in pair))
        yield from (" ".join(dictionary[half][0] for half in pair) for pair in islice(known, 1))
        single = re.sub(r"([^aeiou])\1", r"\1", letters)
        yield " ".join(
            " ".join(_PHONES[(rule.lastindex or 1) - 1] for rule in _RULE.finditer(single)).split()
        )
