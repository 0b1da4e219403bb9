"""Everything that the checks know about one language.

A field is a regular expression, as `either` reads it, unless it says that it lists words. A space in one
stands for any white space, so write `\\s` inside brackets and before `?`. Any field may be left out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Vocabulary:
    stemmer: str = ""
    """The name of its Snowball stemmer."""
    stem_noise: str = ""
    """What is still cut from a stem. The pattern's first group is kept."""
    stop_words: str = ""
    """Lists the words that carry no meaning of their own."""
    slight_words: str = ""
    """Lists the words that join sentences or report speech, which a source need not have."""
    synonyms: str = ""
    """Lists groups of words, set apart by semicolons or lines."""
    opposites: str = ""
    """Lists groups likewise, each with two sides around a slash."""
    roles: str = ""
    """Lists groups likewise, each with the names of one party. `_` joins the words of a name."""
    noun_ending: str = ""
    capitalises_nouns: bool = False
    abbreviations: str = ""
    """Lists the words whose full stop ends no sentence."""
    abbreviations_before_numbers: str = ""
    """Lists those that are also plain words, and so count only before a number."""
    ordinal_stop: str = ""
    """A number whose full stop makes it an ordinal, with that stop."""


@dataclass(frozen=True)
class Grammar:
    negation: str = ""
    negative_subject: str = ""
    negation_continued: str = ""
    """The second part of one negation: the "nor" of "neither … nor"."""
    false_negation: str = ""
    """Idioms whose negative word denies nothing."""
    without: str = ""
    """Negations that never bear on a modal verb."""
    implied_negation: str = ""
    """Words that can carry a negation in other terms: "prevent" for "not allow"."""
    prevents: str = ""
    only: str = ""
    must: str = ""
    may: str = ""
    prohibited: str = ""
    need_not: str = ""
    lifted_by_negation: str = ""
    """The duties that a negation lifts rather than turns into a prohibition: "is not required to"."""
    false_modal: str = ""
    """Phrases that end in a modal word with another sense, such as the month of May."""
    weak_modal: str = ""
    """Modal words that often lay down no rule, such as a recital's "should"."""
    modal_joiner: str = ""
    """What may stand inside a double modal such as "shall be entitled"."""
    duty_in_present_tense: bool = False
    verb_comes_late: bool = False
    """Objects stand between a modal and its verb or its negation."""
    exception: str = ""
    condition: str = ""
    subordinator: str = ""
    """Words that open a dependent clause."""
    conjunction: str = ""
    disjunction: str = ""
    contrast: str = ""
    """Words such as "but" and "because", which end what the words before them are about."""
    second_clause: str = ""
    """What opens a second statement after a comma: "whereas"."""
    coordinated_clause: str = ""
    """What does so unless the first statement has a dependent clause: "and" before a subject."""
    passive: str = ""
    agent: str = ""
    """What stands before the party that acts in a passive clause."""
    direction: str = ""
    """Prepositions and case articles that say who gives and who gets, or when something starts and ends."""
    telling: str = ""
    """Small words that give a tense or a person, which a restatement must keep."""
    pointer: str = ""
    """Words that point back to something named earlier."""
    article: str = ""
    to_be: str = ""
    upper_bound: str = ""
    """A cap on an amount, or a deadline."""
    lower_bound: str = ""
    strict_bound: str = ""
    """The words by which a bound leaves out its own figure: "more than", but not "at least"."""
    lateness: str = ""
    """The words by which a bound is on a time, and not on an amount."""
    beforehand: str = ""
    bound_negation: str = ""
    """What turns the bound after it round: the "not" of "not exceed"."""

    @property
    def dependent_clause(self) -> str:
        return f"{self.subordinator}\n{self.condition}\n{self.exception}"

    @property
    def joint(self) -> str:
        return f"{self.conjunction}\n{self.disjunction}"


@dataclass(frozen=True)
class Figures:
    decimal_comma: bool = False
    months: str = ""
    """Lists each month's spellings, set apart by semicolons or lines."""
    day_ending: str = ""
    """What may stand between a day's number and its month."""
    one: str = ""
    """Articles and words such as "each", which count as 1 only before a period."""
    units: Mapping[str, str] = field(default_factory=dict)
    """By the units that `text/measures.py` knows."""
    fractions: Mapping[str, str] = field(default_factory=dict)
    """By their value. They count only before a unit."""
    half: str = ""
    """The word for 50%."""
    scales: Mapping[int, str] = field(default_factory=dict)
    """By the power of ten."""
    frequencies: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """By the length and unit of the period."""
    vague_number: str = ""
    minus: str = ""
    roughly: str = ""
    through: str = ""
    """The word between the ends of a range."""
    reference: str = ""
    """Words after which a number names something."""


@dataclass(frozen=True)
class Documents:
    parts: Mapping[str, str] = field(default_factory=dict)
    """The names of `article`, `section`, `chapter`, `title`, `annex`, `recital`, `clause`, `paragraph`,
    `page`, `table` and `image`."""
    see: str = ""
    source: str = ""
    of: str = ""
    summary: str = ""
    summary_request: str = ""
    """The words of a task that name no subject."""
    definition: str = ""
    declaration: str = ""
    """What follows a duty's verb in a clause that obliges nobody."""
    vague: str = ""
    quality: str = ""
    occasion: str = ""
    """Words that say when a duty applies."""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Words that give a requirement's attribute, by its name."""


@dataclass(frozen=True)
class Statements:
    """How a model's output is worded around what it states."""

    chat: str = ""
    """How a sentence starts that greets the user or offers more."""
    announcement: str = ""
    """How a sentence starts that announces the text."""
    length: str = ""
    """The units in which an output gives its own length."""
    advice: str = ""
    """How a sentence starts that gives the writer's advice or opinion."""
    apology: str = ""
    refusal: str = ""
    """How a sentence starts, after any apology, in which the model declines to answer."""
    memo_field: str = ""
    """The labels of a memo's head: "To", "Re"."""
    framing: str = ""
    """Lists the words of a lead-in that only announces a list: "The main points are as follows"."""
    connectives: str = ""
    """Lists the words that only link a sentence to the one before."""
    boilerplate: str = ""
    """Lists the words that a restatement may leave out: "referred to in", "under this Agreement"."""
    filler: str = ""
    """Phrases that do the work of a preposition or an article: "with respect to", "a period of"."""
    equivalents: str = ""
    """Lists groups of words that say the same in legal text. Stricter than the synonyms, which only find."""
    undertakes: str = ""
    """How a contract lays down a duty without a modal verb."""
    subject_to: str = ""
    """What makes a cross-reference a reservation, which a restatement must keep."""
    under: str = ""
    """What stands before the provision that a statement gives as its source."""
    before_reference: str = ""
    """An article that may stand between that and the reference."""
    provides: str = ""
    """What stands after that provision where it is the subject: "provides that"."""


@dataclass(frozen=True)
class Judgments:
    party: str = ""
    argues: str = ""
    """Verbs that no court uses of itself."""
    party_says: str = ""
    """Verbs that report an argument when a party is their subject."""
    according_to: str = ""
    """What stands before a party's name."""
    attribution: str = ""
    """Other phrases that give a passage to a party."""
    continuation: str = ""
    """How a paragraph opens that goes on with a party's argument. Letter case counts."""
    court: str = ""
    finds: str = ""
    deciding_court: str = ""
    """How a statement about a judgment names the court that gave it, and no other court."""
    asked: str = ""
    """Words by which a statement tells what was put to that court, rather than what it said."""
    decided: str = ""
    """Verbs by which the story of a case reports what an authority or an earlier court concluded."""
    court_speaks: str = ""
    rebuttal: str = ""
    pleading_heading: str = ""
    positions_heading: str = ""
    reasoning_heading: str = ""
    pleading_subheading: str = ""
    preamble: str = ""
    """How a paragraph of the preamble opens. Letter case counts."""
    operative: str = ""
    operative_heading: str = ""
    pleaded: str = ""
    """Words by which a pleading's conclusion differs from a ruling."""
    signed: str = ""
    someone_else: str = ""
    """Words after which a summary tells what a party asked or a lower court did."""
    rulings: tuple[tuple[str, str], ...] = ()
    """Opposite outcomes, in the forms in which a court gives its own."""
    courts: Mapping[str, str] = field(default_factory=dict)
    """The names of well-known courts, under keys that all languages share."""
    generic_court_words: str = ""
    """Lists the words that tell no court from another."""
    unnamed_court: str = ""
    act_dated: str = ""
    """What stands before the date of a statute."""
    case_label: str = ""
    number_label: str = ""
    code: str = ""
    first: str = ""
    """How the number of article 1 is spelled out."""
    paragraphs: str = ""
    """Names of an article's subdivisions, in the plural."""
    not_a_suffix: str = ""
    """Words after which a Latin suffix such as "ter" is a plain word."""


@dataclass(frozen=True)
class Numbering:
    """How documents number their parts, and how judgments are laid out. No pattern may capture a group."""

    # The word before a number, with its plurals and abbreviations.
    annex: str = ""
    schedule: str = ""
    exhibit: str = ""
    appendix: str = ""
    book: str = ""
    part: str = ""
    title: str = ""
    chapter: str = ""
    section: str = ""
    subsection: str = ""
    article: str = ""
    clause: str = ""
    recital: str = ""
    paragraph: str = ""
    subparagraph: str = ""
    sentence: str = ""
    point: str = ""
    inner_point: str = ""
    """A point, but only after another part of a reference: "Nr. 2"."""
    ruling: str = ""

    ordinals: str = ""
    """From the first on, with a space between them."""
    ordinal_ending: str = ""
    """What makes a figure an ordinal."""
    of: str = ""
    also: str = ""
    through: str = ""
    counted: str = ""
    """After these a figure is an amount or a date, and no further entry of a list of references."""

    # Lines that are laid out as headings and captions.
    major_heading: str = ""
    minor_heading: str = ""
    caption: str = ""

    # How a line starts.
    recitals_start: str = ""
    recitals_end: str = ""
    closing: str = ""
    contract_title: str = ""
    judgment_title: str = ""
    ruling_start: str = ""

    # How a judgment's headings start, after their number.
    law_heading: str = ""
    facts_heading: str = ""
    view_heading: str = ""
    reasoning_heading: str = ""
    ruling_heading: str = ""

    # A judgment's wording.
    party: str = ""
    referring_court: str = ""
    argues: str = ""
    """What a party or a referring court does when it gives its view."""
    according_to: str = ""
    goes_on: str = ""
    """How a paragraph starts that carries on the view before it."""
    court_speaks: str = ""
    law_reads: str = ""
    """What leads in to a quoted provision."""


@dataclass(frozen=True)
class Citing:
    """How answers and memos cite their authorities. No pattern may capture a group."""

    signal: str = ""
    """What may introduce a citation: "see also", "source"."""
    again: str = ""
    """What stands for the citation before: "ibid."."""
    earlier: str = ""
    """What follows the name of an authority that was cited before: "supra"."""
    decision: str = ""
    """The words for a case or a judgment."""
    court: str = ""
    """How a citation names a court or its chamber."""
    opinion: str = ""
    """The words for an Advocate General's Opinion, up to the name of its author."""
    filler: str = ""
    """Other small words that stand within a citation."""
    versus: str = ""
    legal_form: str = ""
    """The words of a party's name that tell no party from another."""
    court_paragraph: str = ""
    """What stands before the number of a judgment's paragraph, and of nothing else."""
    point: str = ""
    """A short word for a paragraph that only citations use."""
    following: str = ""
    """What extends a pinpoint to the next paragraphs: "et seq."."""
    together: str = ""
    """What joins two provisions of one citation: "read with"."""
    same: str = ""
    """What points back to an act or a case that was named before: the "that" of "that Directive"."""
    regulation: str = ""
    directive: str = ""
    other_act: str = ""
    """The words for any other kind of law or contract."""
    act_name: str = ""
    """The shape of an act's name. Letter case counts."""
    subject: str = ""
    """What joins an act's number to its subject: the "on" of "Directive 93/13 on unfair terms"."""
    hereinafter: str = ""
    holds: str = ""
    """What a court does when it gives its own view of the law."""
    pleads: str = ""
    """What only a party does, and never the court."""
    states_that: str = ""
    """What stands between a provision and its content: "requires that"."""
    given_sources: str = ""
    """How a chatbot speaks of what it was given: "the provided context"."""
    based_on: str = ""
    advice_heading: str = ""
    advises: str = ""
    """The words that make a sentence under such a heading advice: "should"."""
    ours: str = ""
    """The words by which a writer speaks of the firm or its client."""
    short_names: Mapping[str, str] = field(default_factory=dict)
    """The usual names of well-known acts, under their year and number, or else a key that all share."""


@dataclass(frozen=True)
class Registers:
    """How a compliance team heads its register of obligations, and how a law names whom it binds."""

    headers: Mapping[str, str] = field(default_factory=dict)
    """Lists headers, set apart by semicolons or lines, by what their column holds.

    That is `requirement`, `quote`, `id`, `type`, `place`, `act`, `addressee`, `legal_value` (a figure that
    the law sets) or `bookkeeping`.
    """
    act: str = ""
    """Words that make a name that of an act."""
    addressees: str = ""
    """Lists those whom laws bind, besides the roles. `_` joins the words of a name."""
    states: str = ""
    """Lists the names of a state that a directive is addressed to."""
    protected: str = ""
    """Lists those whom laws protect. A sentence about what they must get binds someone else."""
    anyone: str = ""
    """Lists the names that may cover any of them."""
    determiners: str = ""
    """Lists the small words that may open a subject."""
    participle: str = ""
    """A word that describes a party, or says what is done to it: "offering", "told"."""
    only_declares: str = ""
    """What follows a duty's verb in a sentence about the law's own reach."""
    passes_on: str = ""
    """The verbs by which a directive has a state bind others."""


@dataclass(frozen=True)
class Language:
    code: str
    names: str
    """Lists what users may call it, in lower case."""
    vocabulary: Vocabulary = Vocabulary()
    grammar: Grammar = Grammar()
    figures: Figures = Figures()
    documents: Documents = Documents()
    statements: Statements = Statements()
    judgments: Judgments = Judgments()
    numbering: Numbering = Numbering()
    registers: Registers = Registers()
    title: str = ""
    """Its name in English."""
    ocr: str = ""
    """Tesseract's code for it."""
    citing: Citing = Citing()
