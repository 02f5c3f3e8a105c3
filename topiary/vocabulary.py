"""The word classes that the rules consult. Verbs and nouns are listed by lemma."""

from newstext.english import word_set

ARTICLES = word_set("a an the")
NEGATIONS = word_set("not n't n’t no never neither nor none nobody nothing without hardly barely")
FIRST_PERSON = word_set("i me my we us our you your")
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
NEAR_TIMES = WEEKDAYS | word_set(
    "today tonight yesterday tomorrow morning afternoon evening night overnight weekend week"
)
TIME_MODIFIERS = word_set("this last late early earlier the 's ’s ,")
NUMERALS = {
    name: str(value)
    for value, name in enumerate(
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"], start=2
    )
}

# Verbs that pass a statement on without doubting or colouring it.
NEUTRAL_REPORTING = word_set("say tell report announce confirm show reveal learn state")
REPORTING = NEUTRAL_REPORTING | word_set(
    """claim allege warn suggest argue insist believe fear predict find indicate write add charge
    assert contend admit acknowledge deny suspect estimate testify declare think hear rule"""
)
# Speakers whose word a newspaper prints as fact, so long as it accuses nobody.
ROUTINE_SOURCES = word_set(
    """official authority police report newspaper agency radio television medium media ministry
    department office commission spokesman spokeswoman spokesperson statement datum data figure
    coastguard firefighter rescuer sheriff organizer organiser company service bureau record filing
    document news press representative worker center centre emergency doctor hospital"""
)
WRONGDOING = word_set(
    """steal theft rob robbery embezzle fraud defraud bribe bribery corrupt corruption launder lie
    cheat rig forge murder rape assault abuse molest harass torture kidnap abduct smuggle spy hack
    plot conspire violate breach illegal illegally unlawful unlawfully deliberately mislead conceal
    massacre genocide crime criminal sabotage terrorist terrorism racist guilty responsible blame
    fault negligent negligence discriminate fail false fake"""
)
VIOLENCE = word_set("kill shoot stab attack bomb shell strike beat poison fire invade destroy down")
CASUALTIES = word_set("dead missing alive safe unharmed")
LEGAL_STEPS = word_set("arrest charge accuse indict convict sentence jail detain sue investigate")

HEDGES = NEGATIONS | word_set("allegedly reportedly apparently possibly supposedly falsely wrongly")
# Modifiers without which the rest says something else: "former mayor", "nearly won".
QUALIFIERS = HEDGES | word_set(
    """alleged allegedly reported reportedly suspected accused apparent apparently purported
    purportedly supposed supposedly possible possibly potential potentially probable probably likely
    unlikely perhaps maybe seemingly expected planned proposed attempted failed fake false falsely
    wrongly wrongful wrongfully mistakenly accidentally mock former ex formerly late future deputy
    vice acting interim shadow assistant nearly almost about around roughly least most more less
    fewer few little some many several only just partly partially partial temporarily temporary
    briefly largely mostly virtually rarely yet longer too half anti non pro would other another
    unconfirmed unfounded baseless unproven presumed estimated tentative tentatively draft
    preliminary suspended opposition rebel first second third last next same toy artificial
    involuntary conditional conditionally unsuccessful unsuccessfully so rumored rumoured
    approximately fabricated unverified doctored bogus forged staged simulated disputed
    deliberately only non-binding nonbinding"""
)
CONDITIONS = word_set("if unless until whether provided pending except without barring than")
DENIALS = word_set("deny denial dispute false untrue hoax debunk retract unfounded unconfirmed")
# What these govern cannot be widened: to ban "cars from the centre" is not to ban "cars".
RESTRICTING = word_set("ban bar deny forbid prohibit outlaw refuse")
DOUBTING = word_set(
    """rumor rumour fear threat threaten claim allegation report block halt stop
    reject dismiss dispute doubt question consider weigh seek risk face avoid want"""
)
RANKING = word_set("first last only second third record")

# Verbs that make a whole statement with no object or complement.
COMPLETE_VERBS = word_set(
    """die resign retire quit collapse crash explode erupt sink fall rise drop surge soar plunge
    tumble jump climb slump rally win lose begin end start open close resume meet protest march
    clash flee escape surrender arrive return fail continue grow slow apologize apologise testify"""
)
URGING = word_set("urge ask advise order force allow tell press persuade require call appoint lead")
# Nouns that say next to nothing until a complement follows.
INCOMPLETE_NOUNS = word_set(
    """number part series kind sort type lot group pair couple dozen hundred thousand million
    billion percent majority half rest one brink verge edge end start beginning middle top front
    side lack loss use level amount piece member head wave string spate round set range form way
    time sign step effort attempt bid plan call demand request proposal decision move right need
    chance possibility risk threat role ability idea fact case issue question result cause source
    matter point place view sense state concern support opposition report claim allegation
    accusation charge suspicion evidence wake face favor favour behalf order connection response
    interest access control death impact effect change increase man woman people person thing
    future pressure responsibility detail note task outcome
    reminder example version aftermath course heart center centre target subject victim list"""
)
# A verb and the preposition that completes it, even after an object.
BOUND_PREPOSITIONS = {
    "of": word_set("accuse convict suspect acquit clear strip deprive warn inform rob remind"),
    "with": word_set("charge provide replace link compare equip threaten combine merge share"),
    "from": word_set("ban bar prevent stop keep block remove protect save free exempt separate"),
    "to": word_set("sentence link bring take give hand lead put turn attribute compare expose owe"),
    "as": word_set(
        "name describe see regard appoint choose pick elect use view portray label cite refer"
    ),
    "for": word_set("blame ask mistake swap trade pave clear set"),
    "into": word_set("turn transform convert make throw plunge put force take bring"),
    "on": word_set("put place blame impose base focus spend cast keep set turn shed take"),
    "in": word_set("put place keep leave find"),
    "at": word_set("put place aim leave keep"),
    "under": word_set("put place bring"),
}
PLACE_AND_TIME_PREPOSITIONS = word_set("in at near outside during after before amid across despite")
MISHAPS = word_set(
    """fire blaze storm flood flooding earthquake quake hurricane typhoon cyclone tornado landslide
    mudslide avalanche crash collision accident explosion blast rain wildfire outbreak stampede"""
)

CALENDAR = WEEKDAYS | word_set(
    """january february march april june july august september october november december jan feb
    aug sep sept oct nov dec today yesterday tomorrow"""
)
NOUN_OPENERS = word_set("the a an of its his her their s in on for over")
STOP_WORDS = word_set(
    """a an the this that these those some any each every all both no not nor and but or so yet if
    as at by in of off on out up down to for from into onto over under with without within about
    after before since until while during between among against through across around near than
    amid despite because although though however i me my we us our you your he him his she her it
    its they them their who whom whose which what when where why how there here be am is are was
    were been being have has had having do does did done will would can could may might must shall
    should moreover meanwhile
    say says said saying told tell according also just only even still now then very more
    most less much many other another such own same too again already ever never mr mrs ms dr ll ve
    re don didn doesn isn wasn get gets got one like"""
)

# The incomplete nouns that not even a modifier can complete.
EMPTY_NOUNS = word_set(
    """number part series kind sort type lot pair couple dozen hundred thousand million billion
    percent majority half rest one brink verge edge end middle top front side lack level amount
    piece wave string spate round range form way outcome
    wake face favor favour behalf order thing fact degree extent"""
)
RELATIONS = word_set(
    "wife husband son daughter father mother brother sister child family parent friend rival way"
)
GENERIC_OWNERS = word_set("nation country company city town state group")
TITLES = word_set(
    """president minister premier chancellor secretary speaker senator governor mayor judge chairman
    ambassador commissioner king queen prince ceo chief director"""
)
# Adjectives that add weight or colour, and seldom change what is referred to.
DISPENSABLE_ADJECTIVES = word_set(
    """new fresh top senior major key prominent leading big large huge massive vast great main chief
    powerful influential popular veteran young longtime famous beloved controversial historic
    landmark crucial important significant sweeping broad strong intense fierce tough sharp dramatic
    shocking stunning ambitious official formal further current latest recent upcoming ongoing
    entire whole annual federal local nearby various angry bitter troubled growing mounting special
    international national radical tiny small giant brief lengthy heated extraordinary unusual"""
)
# Pairs whose second word means something else by itself.
FIXED_PAIRS = word_set(
    """attorney_general district_attorney grand_jury olive_branch executive_order civil_right
    human_right civil_war national_security social_medium social_security real_estate prime_minister
    foreign_minister foreign_policy foreign_affair supreme_court high_school special_counsel
    climate_change interest_rate death_toll death_penalty health_care nuclear_weapon stock_market
    press_secretary task_force space_station minimum_wage middle_class natural_gas electoral_college
    insider_trading mass_shooting public_health"""
)
# "Rebel group Tarn" and "steel giant Tarnwick": these say nothing without the word before.
DESCRIPTORS = word_set("group giant maker chain operator")
SPOKESPEOPLE = word_set(
    "official spokesman spokeswoman minister expert economist analyst scientist diplomat lawyer"
)
# Sources that are still an attribution with no more said of who they are.
NAMELESS_SOURCES = SPOKESPEOPLE | word_set(
    "police source executive researcher prosecutor witness aide report study survey poll"
)
HONOURS = word_set("king queen prince princess pope saint sir dame lord lady")
NEED_ARTICLE = word_set(
    """few little lot number couple same way other dozen hundred thousand million billion third
    quarter"""
)
# "Under the proposal, fares will rise" is not a rise in fares.
FRAMES = word_set(
    "proposal plan bill scenario draft lawsuit indictment complaint film novel theory"
)
# After "but", these undo what came before.
REVERSALS = DENIALS | word_set(
    """no later then since drop withdraw reverse overturn cancel abandon change fail reject
    refuse veto
    block acquit clear release free instead back unlikely doubt survive wrong mistake hoax"""
)
