"""A cheap guess at the language, which says English unless the words say otherwise."""

import re

_SAMPLE_LENGTH = 240  # characters
_MIN_EVIDENCE = 2  # foreign words and accents

_SCRIPTS = (
    ("ja", "[\u3040-\u30ff]"),
    ("ko", "[\uac00-\ud7af]"),
    ("zh", "[\u4e00-\u9fff]"),
    ("uk", "[іїєґІЇЄ]"),
    ("ru", "[\u0400-\u04ff]"),
    ("el", "[\u0370-\u03ff]"),
    ("he", "[\u0590-\u05ff]"),
    ("fa", "[پچژگکی]"),
    ("ar", "[\u0600-\u06ff]"),
    ("hi", "[\u0900-\u097f]"),
    ("th", "[\u0e00-\u0e7f]"),
)
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\u9fff\uac00-\ud7af]")
_LATIN = re.compile("[A-Za-z]")

_ENGLISH = """the of to in and for on with is are was were at by from as that after has have had
    will be it its his her their this over says said new not but who how why what an a up out into
    about than more you your we he she they been can could would"""
# Frequent short words, without those that are also English words.
_FOREIGN = {
    "de": """der die das und ist von mit für auf den dem des ein eine einen einem einer nicht sich
        im zu zum zur nach bei aus über wird werden sind auch wie vor gegen beim vom um noch mehr
        neue neuen neuer neues soll hat haben wegen unter durch""",
    "fr": """le la les des du de et est un une dans pour sur au aux avec qui que pas par en ce
        cette ses sa après été sont ont à contre selon leur il elle se ne""",
    "es": """el la los las de del y en un una por para con que se su sus al es más tras sobre como
        entre según fue este esta lo contra""",
    "pt": """o os da das dos de e em um uma para com que não por na nas nos ao à é foi mais após
        sobre diz pelo pela se são tem""",
    "it": """il lo la le gli di del della dei delle degli e è un una che con non nel nella al alla
        sul sulla dopo sono da si più anche tra""",
    "nl": """de het een van en op voor niet zijn bij naar dat te aan ook uit wordt om na tegen
        nieuwe heeft""",
    "sv": "och att det som är på för av med inte ett en har till efter om från",
    "da": "og det som er på af med ikke et en har til efter om fra",
    "pl": "w z na się nie że jest po od dla przez oraz jak czy ma ze o",
    "cs": "v se na je že s z o pro po ve za jako podle už není",
    "sk": "v sa na je že s z o po vo za ako podľa už nie aj",
    "tr": "ve bir bu için ile da de olarak sonra çok daha yeni oldu",
    "id": "yang dan di dengan untuk dari ini itu tidak akan pada ke",
    "": "và của là có không trong được ja ei että oli az és egy hogy nem și în cu pentru",
}
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_ENGLISH_AS_WELL = frozenset({"die", "van", "hat", "den", "pour", "pro", "till", "son", "sin"})
_ALSO_FOREIGN = frozenset({"a", "in", "an", "on", "is", "was", "to", "as", "at", "we", "over"})
# Foreign words that English uses too, in names or on their own.
_SEEN_IN_ENGLISH = frozenset(
    [
        "die",
        "der",
        "den",
        "das",
        "dem",
        "des",
        "hat",
        "von",
        "van",
        "del",
        "los",
        "las",
        "con",
        "dos",
        "les",
        "par",
        "pour",
        "sur",
        "pas",
        "est",
        "son",
        "contra",
        "pro",
        "med",
        "till",
        "fra",
        "som",
        "dan",
        "ken",
        "sob",
        "tem",
        "sus",
        "ins",
        "sin",
        "una",
        "mit",
        "dal",
        "nos",
        "cette",
        "ben",
        "lui",
    ]
)
_FOREIGN_WORDS = {language: frozenset(words.split()) for language, words in _FOREIGN.items()}
_ANY_FOREIGN_WORD = frozenset().union(*_FOREIGN_WORDS.values())
_INSIDE_NAME = re.compile(r"\b(?:[Vv][oa]n de[rn]?|[Dd]e l[ao]s?|^(?:L[ao]s?|El|Al)) (?=[A-Z])")
_LOWERCASE_ACCENTED_WORD = re.compile(r"(?<![\w'’-])[a-z]*+[ß-öø-ɏḀ-ỿ]")

_NAMES = {
    **{"english": "en", "german": "de", "french": "fr", "spanish": "es", "portuguese": "pt"},
    **{"eng": "en", "ger": "de", "deu": "de", "fre": "fr", "fra": "fr", "spa": "es", "por": "pt"},
    **{"italian": "it", "dutch": "nl", "russian": "ru", "chinese": "zh", "japanese": "ja"},
    **{"ita": "it", "nld": "nl", "rus": "ru", "zho": "zh", "jpn": "ja", "arabic": "ar"},
}


def language_code(tag: str) -> str | None:
    """Gives "en" for "en-GB" or "English"; None for a tag that names no language we know."""
    name = re.split(r"[-_ ,;]", tag.lower(), maxsplit=1)[0]
    return name if len(name) == 2 and name.isascii() and name.isalpha() else _NAMES.get(name)


def guess_language(title: str, text: str = "", likely: str = "en") -> str:
    """An ISO 639-1 code, or "" for an unknown language that is not English.

    `likely` is the answer where the words tell nothing, and it wins ties.
    """
    sample = f"{title} {text[:_SAMPLE_LENGTH]}"
    accented = 0
    if not sample.isascii():
        other_letters = len(_OTHER_SCRIPT.findall(sample))
        if other_letters and 2 * other_letters > len(_LATIN.findall(sample)):
            return next((code for code, script in _SCRIPTS if re.search(script, sample)), "")
        accented = len(_LOWERCASE_ACCENTED_WORD.findall(sample))
    if not accented and likely == "en" and _ANY_FOREIGN_WORD.isdisjoint(sample.split()):
        return "en"
    # Capitalised words, but for the first, are left out: "Los Angeles" is English.
    sample = _INSIDE_NAME.sub("", sample)
    foreign = {*sample.split(), sample.partition(" ")[0].lower()} & _ANY_FOREIGN_WORD
    maybe_english = set(sample.lower().split()) & _ENGLISH_WORDS
    english = len(maybe_english - _ALSO_FOREIGN)
    if maybe_english or not accented:
        foreign -= _ENGLISH_AS_WELL
    votes = {code: len(foreign & known) for code, known in _FOREIGN_WORDS.items()}
    language = "de" if "ß" in sample else max(votes, key=lambda c: (votes[c], c == likely))
    telling = {word for word in foreign if len(word) > 2} - _SEEN_IN_ENGLISH
    evidence = accented + len(foreign) + bool(telling or "ß" in sample)
    if evidence < max(_MIN_EVIDENCE, 2 * english + 1):
        return "en" if english else likely
    return language if votes[language] or "ß" in sample else likely.replace("en", "")
