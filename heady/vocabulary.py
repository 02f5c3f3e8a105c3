"""The parser's labels and the English words that the heuristics turn on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBJECTS = _words("nsubj nsubjpass csubj csubjpass expl")
OBJECTS = _words("dobj attr acomp oprd xcomp ccomp")
MODIFIERS = _words("compound amod nmod")
VERBS = _words("VERB AUX")
BREAKS = _words(": ; – — - --")
QUOTES = _words("' \" ‘ ’ “ ”")

NEGATIONS = _words("not n't n’t never no")
# They limit a claim, so a phrase that holds one is never cut.
HEDGES = NEGATIONS | _words(
    """alleged allegedly apparent apparently possible possibly potential potentially probable
    probably likely unlikely reported reportedly suspected supposed purported rumoured rumored
    fake false falsely hoax former would-be attempted proposed planned failed mock nearly almost
    if unless until whether accord according allege suspicion without but"""
)
# With any of these, what a sentence names may not have happened.
QUALIFIERS = HEDGES | _words(
    """will would may might could should deny denies denied reject rejects dismiss dismisses rumour
    rumor claim consider plan threaten refuse fail cancel postpone off accuse"""
)

LIMITS = NEGATIONS | _words("ban bar forbid prohibit outlaw restrict limit allow permit require")
CIRCUMSTANCES = _words("after during amid following despite including")
LOCATIVES = _words("in on at near across")
SUBORDINATORS = _words("after as while when because before")
EMPTY_ADVERBS = _words("also just now officially finally recently already currently")
DAYS = _words("monday tuesday wednesday thursday friday saturday sunday today yesterday tonight")
DURATIONS = _words("second minute hour day week month year decade moment just shortly soon even")
QUANTITIES = _words("few lot little couple number dozen third quarter half most same")
NUMERALS = {
    numeral: value
    for value, numeral in enumerate(
        """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty""".split(),  # noqa: SIM905
        1,
    )
}

PERSONAL = _words("i we you me us my our your")
POINTING = _words("he she it they this that these those here")
TEASERS = _words(
    """how why what when where which here see watch meet inside everything opinion also but and
    however meanwhile plus"""
)
