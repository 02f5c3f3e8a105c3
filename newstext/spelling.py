"""How English usually capitalises a word, for when a story gives no evidence.

spellings.txt.gz is derived from the word frequencies of spacy-lookups-data (MIT licence,
copyright ExplosionAI GmbH) by benchmarks/topiary_lexicon.py. It lists ordinary words, acronyms
and brands. Plain names are left out, since an unlisted word is taken for a name anyway.
"""

import gzip
from functools import cache
from pathlib import Path

from newstext.english import word_set

LEXICON = Path(__file__).with_name("spellings.txt.gz")
NAME = 9  # the leaning of an unlisted word


MINOR_WORDS = word_set(
    """a an the and but or nor for so yet as at by in of off on per to up via vs v from into onto
    over with than amid after about near upon de del la van von der bin al is it its if"""
)
# Never names, though they open so many sentences that their capitals are common.
FUNCTION_WORDS = MINOR_WORDS | word_set(
    """how what why when where which this that these those here there he she they we you his her
    their our your my are was were be has have had not no let thank"""
)
# Capitalised before a name, and not otherwise: "President Roe", "South Fenwold", "the president".
NAME_PREFIXES = word_set(
    """president king queen prince princess pope senator governor mayor judge justice general
    speaker secretary minister chancellor lord lady sir saint captain hurricane cyclone typhoon
    storm mount lake fort port cape north south east west new united
    gov sen rep gen dr lt col sgt"""
)
# Capitalised in a full name, but not when it is cut short: "the Fenwold hospital".
DESIGNATORS = word_set(
    """airport hospital university college school court council committee commission department
    ministry party bank company group church museum center centre police station bridge office
    service agency authority association union board government army navy force festival prison"""
)
# Part of the name that they follow: "Fenwold County".
NAME_SUFFIXES = word_set("county city river island islands sea valley street square university bay")
# Names and acronyms that the frequencies, which date from 2015, take for ordinary words or lack.
_RECENT = word_set(
    """Trump Twitter Meta Turkey Senate Congress Pentagon Treasury Fed Republican Republicans
    Democrat Democrats Democratic Labour Capitol Kremlin TikTok ChatGPT OpenAI COVID AI US UN"""
)
_NOT_NAMES = word_set(
    """president king queen prince princess pope senator governor mayor minister lord captain sir
    north south east west northern southern eastern western national federal supreme prime united
    county university navy marine empire kingdom royal coronavirus meanwhile yes please thanks"""
)
_PHRASES = """
    White House, Supreme Court, Prime Minister, Vice President, United States, Wall Street,
    United Nations, United Kingdom, European Union, Middle East, West Bank, Federal Reserve,
    Justice Department, State Department, Attorney General, World Cup, World War, World Bank,
    Surgeon General, Premier League, Champions League, Super Bowl, Air Force, Coast Guard,
    National Guard, Red Cross, Secret Service, Security Council, Social Security, Silicon
    Valley, Fox News, Red Sea, Black Sea, Islamic State, Grand Prix, Real Madrid, Manchester
    United, Downing Street, Capitol Hill, Homeland Security, House Republicans, House Democrats,
    House GOP, House Speaker, York Times, Washington Post, Star Wars, Northern Ireland, Czech
    Republic, French Open, Australian Open"""
KNOWN_PAIRS = frozenset(tuple(phrase.lower().split()) for phrase in _PHRASES.split(","))


def leaning(word: str) -> int:
    """Twice the log odds that this lower-case word is written with a capital: -9 to 9."""
    return _lexicon()[0].get(word, NAME)


def own_spelling(word: str) -> str | None:
    """ "nato" -> "NATO", "iphone" -> "iPhone"."""
    return _lexicon()[1].get(word)


@cache
def _lexicon() -> tuple[dict[str, int], dict[str, str]]:
    fields = gzip.decompress(LEXICON.read_bytes()).decode().split()
    forms = fields[::2]
    leanings = {f: int(n) for f, n in zip(forms, fields[1::2], strict=True) if f.islower()}
    leanings.update(dict.fromkeys(_NOT_NAMES, -2))
    for name in _RECENT:
        leanings.pop(name.lower(), None)
    special = (f for f in (*forms, *_RECENT) if not f.islower() and not f.istitle())
    return leanings, {form.lower(): form for form in special if form.lower() not in _NOT_NAMES}
