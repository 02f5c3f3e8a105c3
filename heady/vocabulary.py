"""The parser's labels and the English words that the heuristics turn on."""

from newstext.english import word_set

SUBJECTS = word_set("nsubj nsubjpass csubj csubjpass expl")
OBJECTS = word_set("dobj attr acomp oprd xcomp ccomp")
MODIFIERS = word_set("compound amod nmod")
VERBS = word_set("VERB AUX")
BREAKS = word_set(": ; – — - --")
QUOTES = word_set("' \" ‘ ’ “ ”")

NEGATIONS = word_set("not n't n’t never no")
# They limit a claim, so a phrase that holds one is never cut.
HEDGES = NEGATIONS | word_set(
    """alleged allegedly apparent apparently possible possibly potential potentially probable
    probably likely unlikely reported reportedly suspected supposed purported rumoured rumored
    fake false falsely hoax former would-be attempted proposed planned failed mock nearly almost
    if unless until whether accord according allege suspicion without but"""
)
# With any of these, what a sentence names may not have happened.
QUALIFIERS = HEDGES | word_set(
    """will would may might could should deny denies denied reject rejects dismiss dismisses rumour
    rumor claim consider plan threaten refuse fail cancel postpone off accuse"""
)

LIMITS = NEGATIONS | word_set("ban bar forbid prohibit outlaw restrict limit allow permit require")
CIRCUMSTANCES = word_set("after during amid following despite including")
LOCATIVES = word_set("in on at near across")
SUBORDINATORS = word_set("after as while when because before")
EMPTY_ADVERBS = word_set("also just now officially finally recently already currently")
DAYS = word_set("monday tuesday wednesday thursday friday saturday sunday today yesterday tonight")
DURATIONS = word_set("second minute hour day week month year decade moment just shortly soon even")
QUANTITIES = word_set("few lot little couple number dozen third quarter half most same")
NUMERALS = {
    numeral: value
    for value, numeral in enumerate(
        """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen twenty""".split(),  # noqa: SIM905
        1,
    )
}

PERSONAL = word_set("i we you me us my our your")
POINTING = word_set("he she it they this that these those here")
TEASERS = word_set(
    """how why what when where which here see watch meet inside everything opinion also but and
    however meanwhile plus"""
)
