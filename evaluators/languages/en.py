"""English."""

from evaluators.languages.language import (
    Citing,
    Documents,
    Figures,
    Grammar,
    Judgments,
    Language,
    Numbering,
    Registers,
    Statements,
    Vocabulary,
)

_VOCABULARY = Vocabulary(
    stemmer="english",
    stop_words="""
        a an the of to in on at by for from with as and or but that this these those which who whom whose it
        its is are was were be been being has have had do does did s such any each their they he she his her
        there than then so if into under upon also shall will would""",
    slight_words="""
        some someone something every certain may can could must should not no without other another about
        article passage summary text according additionally however furthermore moreover despite while
        although overall finally meanwhile including include both several various many case when where because
        said says states stated notes noted mentions discusses describes highlights explains reports
        emphasizes him them we our you your i person people circumstances even through due how what well
        during previously currently still since among over""",
    synonyms="""
        agreement contract; clause provision; term duration period; obligation duty undertaking
        terminate expire expiry end cancel cessation; survive continue remain; destroy delete erase
        return surrender; retain keep kept preserve store maintain; copy reproduce reproduction duplicate
        disclose disclosure share reveal divulge communicate; notify notice notification advise inform
        give gave given provide furnish supply deliver send sent submit; acquire obtain receive get
        use utilize utilise exploit; create make made produce; law legal statute legislation
        identify mark designate label; grant confer; right license licence; buy bought purchase
        pay paid payment remit; require compel oblige; judicial court tribunal; regulation rule
        judgment ruling decision; fine penalty; damages compensation; breach violate violation infringe
        dismiss reject refuse deny; annul quash overturn; uphold confirm affirm
        allow permit authorise authorize; consent approval permission; begin began start commence
        finish complete; help assist; show demonstrate; increase rise rose grow grew
        decrease fall fell drop decline; annual annually yearly; prior before; child children; hold held
        consultant advisor adviser; lawyer attorney counsel; company firm corporation business
        oral orally verbal verbally; solicit entice induce recruit; develop devise
        find found; take took taken; sell sold; lose lost; write wrote written; bring brought""",
    opposites="""
        dismissed rejected refused denied / allowed granted upheld accepted approved
        quashed annulled overturned / upheld confirmed affirmed dismissed
        convicted guilty / acquitted innocent; profit / loss; included / excluded
        increased rose rise grew higher / decreased fell fall dropped declined lower reduced
        admissible / inadmissible; founded / unfounded; lawful legal / unlawful illegal
        valid / invalid void""",
    roles="""
        tenant lessee; landlord lessor; buyer purchaser customer client consumer; borrower debtor
        seller vendor supplier provider contractor trader; lender creditor bank; employer; guarantor
        employee worker staff personnel; licensor; licensee; insurer; insured policyholder; controller
        processor; data_subject; deployer user; manufacturer producer; importer; distributor; carrier
        shipper consignor sender; consignee recipient; receiving_party recipient; subcontractor; operator
        disclosing_party discloser; claimant plaintiff applicant appellant; defendant respondent; owner
        member_state; commission; authority regulator; tenderer bidder; principal; agent representative""",
    noun_ending="s",
    abbreviations="""
        art arts ch chap para paras pp sec sect subs nos vol ed ann app mr mrs ms dr prof st vs reg dir doc
        incl ibid cf cit loc fig approx jan feb apr aug sept oct nov dec""",
    abbreviations_before_numbers="no al op par",
)
_GRAMMAR = Grammar(
    negation=r"""
        not|no|never|neither|none|nobody|nothing|cannot|without|\w+n['’]t
        nor(?= (?:shall|will|may|does|do|is|are)\b)""",
    negative_subject="no|nor|none|nobody|nothing|neither",
    false_negation=r"""
        (?:no|not)(?: be)? (?:later|earlier|sooner|more|less|fewer|longer|greater|higher|lower) than
        not only|or not|not limited to|no\.?\s?\d+|without (?:\w+ )?(?:delay|prejudice|limitation)""",
    without="without",
    implied_negation=r"""
        exclu\w*|missing|absen\w+|lack\w*|fail\w*|non|null|avoid\w*|unable|insufficient|invalid|incomplete
        ineligible|un[a-z]{3,}(?:ed|able)|unique|free|rather|instead|regardless|exempt\w*|ceas\w+""",
    prevents=r"(?:prevent|reject|block|refus)\w*",
    only=r"(?<!not\s)only|solely|exclusively",
    must=r"""
        shall|must|should|(?:is|are|be|was|were|been) (?:\w+ )?(?:required|obliged|obligated|mandatory)
        (?:has|have|needs?|is|are|ought) to|(?:is|are) not to|requires?""",
    may=r"""
        may|can|cannot|can['’]t|ha(?:s|ve) (?:the|a|no) (?:right|option|power) to
        (?:is|are|be|was|were) (?:\w+ )?(?:permitted|entitled|empowered|optional)
        (?:is|are|be|was|were) (?:\w+ )?(?:authori[sz]ed|allowed|free) to""",
    prohibited="prohibit(?:ed|s)|forbid(?:den|s)|banned|barred|refrain from",
    need_not="need not",
    lifted_by_negation=r"requir\w+|oblig\w+|mandatory|ha(?:s|ve) to|needs?",
    false_modal=r"""
        (?:\d\w{0,2}|in|of|by|until|from|before|after) (?-i:May)|(?-i:May)(?= \d)
        (?:that|which|who|before|whether|until)\b[^.;,]{0,50}?\bcan|(?:that|which|who) requires?
        (?:a|the|their|its|any|no|that|who) needs? to""",
    weak_modal="should|requires?|can|cannot|can['’]t",
    modal_joiner="be|also|to|to be",
    exception="unless|except(?:ing)?|excluding|other than|save (?:for|where|as|when)|with the exception of",
    condition=r"""
        (?<!even\s)(?<!\bas\s)(?:if|where|when(?:ever)?)
        provided(?: that|(?= (?:the|it|they)\b))|on condition|(?:as|so) long as""",
    subordinator="that|which|who|whether",
    conjunction="and",
    disjunction="or",
    contrast="but|whereas|while|because",
    second_clause="whereas|while",
    coordinated_clause=r"(?:and|but)(?= (?:the|it|they|its|their)\s)",
    passive=r"""
        (?:be|is|are|was|were|been) (?:\w+ )?(?:\w+(?:ed|en)|paid|made|sent|kept|held|borne|sold)""",
    agent="by",
    direction="to|from|by|for|against|on behalf of",
    telling="was|were|had|did|he|she|his|her|its|their",
    pointer="this|these|such|those|said",
    article="the",
    to_be="is|are|was|were",
    upper_bound=r"""
        at most|at the latest|(?:a )?maximum(?: of)?|up to|(?:less|fewer|lower|shorter|earlier|sooner) than
        or (?:less|fewer|lower|below)|below|within|(?:on or )?before|prior to|until|under(?= \d)|≤|<=?""",
    lower_bound=r"""
        at least|at the earliest|(?:a )?minimum(?: of)?|(?:more|greater|higher|longer|later) than|≥|>=?
        or (?:more|greater|higher|above)|above|exceed(?:s|ing)?|in excess of|(?:on or )?after|beyond""",
    strict_bound=r"than|exceed(?:s|ing)?|excess|above|below|under|beyond",
    lateness="later|latest|earlier|earliest",
    beforehand="before|prior to|in advance|ahead",
    bound_negation=r"(?:no|not|cannot)(?: be| to)? (?=\w+ than|exceed)|not (?=before|after|above|below)",
)
_FIGURES = Figures(
    months="""
        january jan; february feb; march; april apr; may; june; july; august aug; september sep sept
        october oct; november nov; december dec""",
    day_ending="(?:st|nd|rd|th)?(?: of)?",
    one="an?|each|every|per",
    units={
        "business day": r"(?:business|working|banking|work)[\s-]?days?",
        "business hour": "(?:business|working) hours?",
        "day": r"(?:calendar[\s-])?days?",
        "second": "seconds",
        "minute": "minutes?",
        "hour": "hours?|hrs?",
        "week": "weeks?",
        "month": "(?:calendar )?months?",
        "quarter": "(?:calendar )?quarters?(?! of)",
        "year": "(?:calendar )?years?",
        "percent": r"per\s?cent|percentage|pct",
        "basis point": "basis points?",
        "EUR": "euros?",
        "USD": "(?:US )?dollars?",
        "GBP": "pounds?",
        "kg": "kilo(?:gram(?:me)?)?s?",
        "g": "gram(?:me)?s?",
        "mg": "milligram(?:me)?s?",
        "t": "ton(?:ne)?s?",
        "km": "kilomet(?:re|er)s?",
        "m": "met(?:re|er)s?",
        "l": "lit(?:re|er)s?",
        "MB": "megabytes?",
        "GB": "gigabytes?",
        "°C": "degrees?(?: celsius)?",
    },
    fractions={"0.5": "half an?|a half", "1.5": "one and a half"},
    half="half(?= (?:of|the)\\b)",
    scales={3: "thousands?", 6: "millions?|mn", 9: "billions?|bn"},
    frequencies={
        (6, "month"): "semi-?annual(?:ly)?|half-yearly|twice (?:a|per) year",
        (1, "year"): "annual(?:ly)?|yearly",
        (3, "month"): "quarterly",
        (1, "month"): "monthly",
        (1, "week"): "weekly",
        (1, "day"): "daily",
    },
    vague_number="(?:hundred|thousand|[mb]illion)s",
    minus="minus",
    roughly=r"about|around|roughly|approximately|nearly|almost|some|over|(?<!no\s)(?<!not\s)more than",
    through="to",
    reference="""
        sections?|paragraphs?|points?|parts?|appendix|fields?|rule|regulation|directive|cfr|iso|no|tier""",
)
_DOCUMENTS = Documents(
    parts={
        "article": r"articles?|arts?\b\.?",
        "section": "section",
        "chapter": "chapter",
        "title": "title",
        "annex": "annex(?:es)?",
        "recital": "recitals?",
        "clause": "clauses?",
        "paragraph": "paragraph",
        "page": r"pages?|pp?\.?",
        "table": "table",
        "image": r"figure|fig\.|image|chart",
    },
    see=r"see|cf\.?",
    source="sources?|original|full",
    of="of",
    summary="summary|summaries|abstract|tldr",
    summary_request=r"""
        summar\w+|please|write|give|provide|generate|create|make|short|brief\w*|concise\w*|comprehensive
        following|above|attached|document|text|file|pdf|report|judgment|decision|key|main|points?|focus\w*
        me|what|how|why|\w+ (?:words|sentences|paragraphs)""",
    definition=r"""
        (?<!\bby\s)(?<!\bthe\s)(?<!\bany\s)(?<!\bother\s)(?:shall )?means?(?! (?:of|that)\b)
        (?:is|are|shall be) defined as|refers to|ha(?:s|ve) the (?:same )?meaning""",
    declaration="mean|have the meaning|enter into force|be (?:binding|deemed|construed|cited)",
    vague=r"""
        appropriate(?:ly)?|adequate(?:ly)?|reasonabl[ey]|sufficient(?:ly)?|timely|promptly|regularly|etc
        periodically|as (?:needed|necessary)|(?:where|if|when) possible|best efforts?|high quality""",
    quality=r"accura\w+|complete(?:ness)?|good|high|quality|reliable|correct|acceptable",
    occasion="when(?:ever)?|if|where|upon|before|after|for (?:each|every|any|all)",
    attributes={
        "metric": r"(?:accura|complete|unique|consisten|valid|timeli|availab|reconcil|error)\w*",
        "documentation_type": r"""
            (?:\w+ )?(?:report|certificat\w+|log|register|record|card|notice|documentation)s?""",
    },
)
_STATEMENTS = Statements(
    chat=r"""
        (?:sure|certainly|of course|absolutely|great question|okay)\W*$|(?:please )?let me know|feel free
        (?:i )?hope (?:this|that)|(?:would you like|do you want)[^?]*\?
        if you\b[^.]{0,100}\b(?:i can|i['’]ll|let me know|just ask|feel free)
        i(?:['’]d| would| am|['’]m) (?:be )?(?:happy|glad)|(?:kind|best) regards
        this (?:\w+ )?(?:is not|isn['’]t|does not constitute) legal advice""",
    announcement=r"here(?:['’]s| is| are)|below (?:is|are)|the following is",
    length="words?|sentences?",
    advice=r"""
        (?:we|i)(?:['’]d| would)? (?:\w+ly )?(?:recommend|suggest|advise|believe|think)
        in (?:our|my) (?:view|opinion)|(?:our|my) (?:recommendation|advice)|recommendations?\s?:
        you (?:may|might) (?:want|wish) to|it (?:is|would be) (?:advisable|prudent|wise)
        consider (?:\w+ing)""",
    apology=r"(?:i['’]m |i am )?sorry,?(?: but)?|unfortunately,?",
    refusal=r"""
        i(?: am|['’]m| was) (?:unable|not able)|i (?:cannot|can['’]t|could not|couldn['’]t)
        i (?:do not|don['’]t) (?:know|have)|there is (?:not enough|insufficient) information""",
    memo_field="to|from|cc|re|subject|date|prepared (?:by|for)",
    framing="""
        main key principal important essential following follows below here point points term terms provision
        provisions rule rules fact facts finding findings takeaway takeaways highlights summary overview short
        brief briefly detail details item items aspects elements obligations duties requirements include
        includes document text sets out says states provides""",
    connectives="also additionally furthermore moreover however finally thus therefore hereby accordingly",
    boilerplate="""
        agreement contract regulation directive act law referred pursuant accordance hereunder herein
        article paragraph section clause""",
    filler=r"""
        according to the (?:document|text|source|agreement|contract|judgment)
        as regards|with (?:regard|respect) to|in (?:respect|relation) (?:of|to)|relating to|regarding
        concerning|in accordance with|pursuant to|by (?:way|means) of|on the basis of|based on|in order to
        at the time|(?:a|the) period of|within the meaning of
        (?:referred to|laid down|set out|provided for) in|thereof|them|in the main proceedings
        as the case may be|inter alia|in particular|him|itself""",
    equivalents="""
        inform notify advise; show demonstrate; way manner; consider regard deem
        give provide supply furnish; keep retain; begin start commence; buy purchase; use utilise utilize
        need require; allow permit; help assist; end expiry expiration; obtain get; send transmit
        delete erase; enough sufficient; agreement contract; duty obligation
        breach infringement violation; breached infringe violate; promptly prompt
        annually yearly; pay paid; make made; expressly explicitly""",
    undertakes="will|agrees? to|undertakes? to",
    subject_to="subject to|without prejudice|notwithstanding|derogation",
    under="""
        according to|under|pursuant to|(?:as )?per|in accordance with|by virtue of|in|at
        as (?:set out|stated) in""",
    provides="(?:provides|states|says|stipulates|specifies)(?: that)?",
)
_JUDGMENTS = Judgments(
    party="appellants?|applicants?|claimants?|defendants?|respondents?",
    argues="argues?|contends?|submits?",
    according_to="according to(?: the)?",
    court="the court",
    finds="finds|holds",
    deciding_court="cjeu|ecj|court of justice|the (?-i:Court)(?! of)",
    asked=r"ask\w*|questions?|whether|refer(?:s|red|ence|ral)?|before|preliminary",
    decided="(?:held|found|decided|concluded|ruled|finding|holding|view|grounds?),?(?: [^.]{0,60})? that",
    positions_heading="submissions",
    reasoning_heading="assessment",
    operative="(?:for|on) th[eo]se (?:reasons|grounds)|it is (?:hereby |therefore )?ordered",
    operative_heading="order|disposition",
    pleaded="respectfully",
    # English tells a lower court's ruling in the same tense as this court's, unless it is about the appeal.
    someone_else=r"""
        alleg|argu[ei]|contend|asks?\b|asked|sought|seeks|(?:lower|trial|first.instance) court
        (?<!appeal\s[iw]s\s)(?<!appeal\swas\s)(?:allowed|dismissed)\b(?! (?:\w+ ){0,2}appeal)""",
    rulings=(
        ("allows quashes annuls overturns reverses allowed", "dismisses affirms dismissed"),
        ("admissible", "inadmissible"),
    ),
    case_label="no",
    number_label="no",
    code=r"\bcode\b",
)
_NUMBERING = Numbering(
    annex="annex(?:es)?",
    schedule=r"schedules?|sch\.",
    exhibit="exhibits?",
    appendix="appendix|appendices",
    book="books?",
    part="parts?",
    title="titles?",
    chapter=r"chapters?|ch\.",
    section=r"sections?|secs?\.",
    subsection="sub-?sections?|subparts?",
    article=r"articles?|arts?\.?",
    clause=r"(?:sub-?)?clauses?|cl\.",
    recital="recitals?",
    paragraph=r"paragraphs?|paras?\.?|¶¶?",
    subparagraph=r"sub-?paragraphs?|subparas?\.?",
    sentence="sentences?",
    point="(?:sub-?)?points?|items?",
    inner_point=r"nos?\.?|letters?",
    ruling="operative part",
    ordinals="first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    ordinal_ending="st|nd|rd|th",
    of="(?:of|in|to)(?: the)?",
    also="and/or|and|or|&",
    through="to|through",
    counted="(?:(?:working|business|calendar) )?(?:hour|day|week|month|year)s?|per ?cent|million|euros?"
    "|january|february|march|april|june|july|august|september|october|november|december",
    major_heading="chapter|title|annex",
    minor_heading="article|section",
    caption=r"figure|fig\.|table",
    recitals_start="(?:whereas|recitals|background):?$",
    recitals_end="ha(?:s|ve) (?:adopted|agreed|decided)|now,? therefore|it is (?:hereby )?agreed"
    "|agreed terms|the parties (?:hereby )?agree",
    closing=r"done at \w+,|this \w+ shall be binding in its entirety|in witness whereof|\[?signatures\]?$",
    contract_title="agreement|contract|terms|conditions|lease|licen[cs]e|deed",
    judgment_title="(?:approved )?judge?ment|order of the|opinion of (?:the court|advocate)",
    ruling_start=r"(?:on|for) (?:those|these) (?:grounds|reasons),? the \w*\s?(?:court|tribunal)"
    r"(?:.{0,90}:|[^.]{0,40})$|it is (?:hereby|therefore) ordered",
    law_heading="(?:the )?(?:relevant )?(?:legal (?:context|framework|background)|legislation"
    "|(?:domestic|applicable) law|statutory (?:framework|provisions))|relevant (?:law|provisions)",
    facts_heading="(?:the )?(?:facts|factual background|background|procedure|procedural history"
    "|(?:disputes?|actions?) in the main proceedings|main proceedings|circumstances of the case)",
    view_heading=r"(?:the )?(?:arguments|submissions|forms? of order sought|(?:parties|\w+)['’]s? "
    "(?:submissions|arguments|observations|case)|observations submitted)",
    reasoning_heading="(?:the )?(?:consideration of|questions? referred|(?:findings|assessment) of the"
    "|court['’]s (?:assessment|reply)|law$|analysis|discussion|admissibility|substance|merits|costs"
    "|(?:first|single|sole) question$)",
    ruling_heading="(?:operative part|disposition|order)$",
    party=r"applicants?|appellants?|claimants?|defendants?|respondents?|plaintiffs?|petitioners?|governments?"
    "|commission|parties|counsel",
    referring_court="(?:referring|national|that) court",
    argues="submit(?:s|ted)?|argue[sd]?|contend(?:s|ed)?|claim(?:s|ed)? that|maintain(?:s|ed)?|allege[sd]?"
    "|assert(?:s|ed)?|considered that|(?:is|are) of the (?:view|opinion)"
    r"|(?<!must\s)(?<!may\s)(?<!should\s)(?<!\bto\s)(?:considers?|(?:takes?|took) the view)"
    "|asks|wonders|(?:is|are) (?:uncertain|unsure|asking)|doubts|(?:seeks|wishes) to (?:know|ascertain)"
    "|(?:states?|notes?|observes?|explains?|adds?|points? out)(?:,[^.]{0,40},)? that|questions whether"
    "|refer the following|disputes? th(?:e|at)",
    according_to=r"according to|in the (?:view|opinion) of",
    goes_on=r"(?:(?:it|they|he|she) (?:\w+ )?(?:adds?|submits?|argues?|considers?|states?|notes?|asks?)"
    r"|in (?:its|their|his|her) (?:view|submission|opinion))",
    court_speaks=r"(?:the|this) court (?:has )?(?:\w+ )?(?:finds|holds|held|considers|notes|observes)"
    r"|(?:it )?(?:must|should|cannot) be (?:held|noted|recalled|observed|stated|rejected|accepted|upheld)"
    r"|contrary to|the answer to|it is for the|(?:^|(?<=,\s)|(?<=\d\s))as (?:is )?[^.,]{0,70}(?:submit|argue"
    r"|observe|state|note|point|contend)\w*",
    law_reads="provides?|states?|reads?|worded|lays down",
)
_CITING = Citing(
    signal=r"""
        (?:but )?see(?: also| further| generally)?|cf\.?|compare|e\.g\.|accord|citing|quoting
        sources?|references?|to that effect|by analogy|emphasis added
        th(?:is|at) (?:\w+ )?(?:follows|results|appears|is clear|is apparent) from
        th(?:is|at) is (?:\w+ )?(?:stated|set out|laid down|provided for|confirmed) (?:in|by)""",
    again=r"ibid(?:em)?\.?|idem|id\.|(?-i:Id)(?=,| at)|loc\. cit\.",
    earlier=r"supra(?: note \d+| n\.? \d+)?|op\. cit\.|cited above|\((?:supra )?(?:n\.?|fn\.?|note) \d+\)",
    decision=r"(?:joined )?cases?|judge?ments?|decision|ruling|order|opinion|app(?:lications?|\.)",
    court=r"""
        cjeu|ecj|ecthr|court of justice(?: of the european union)?|(?:general|supreme) court|court
        (?:grand|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth) chamber|gc""",
    opinion=r"""
        opinion of (?:the )?(?:ag|advocate[\s-]general)
        (?:ag|advocate[\s-]general)(?: [\w-]+){0,2}?(?:['’]s)? opinion""",
    filler=r"""
        (?:the )?case[\s-]law(?: there)? cited|and others|et al\.?
        the|of|in|at|by|and|also|its|per|no\.?|eu|council|above|pp?\.""",
    versus=r"vs?\.?",
    legal_form="ltd|limited|inc|llc|plc|corp|corporation|co|company|others|another|ors|anor|al",
    court_paragraph="at",
    following=r"et seq\.?|ff?\.|ff",
    together="(?:read )?(?:together|in conjunction) with|read with",
    same="the same|that|this|said|the",
    regulation=r"regulations?|reg\.",
    directive=r"directives?|dir\.",
    other_act="act|code|convention|treaty|charter|rules|agreement|contract|policy|statute",
    act_name=r"""
        (?:e?[A-Z][\w’'-]* (?:(?:of|and|for|on) )?){1,6}(?:Act|Code|Directive|Regulations?)(?: \d{4})?
        (?:[A-Z][\w’'-]* (?:(?:of|and) )?){1,5}(?:Agreement|Contract|Convention|Policy|Rules|Treaty)
        (?:Directive|Regulation|Convention) on(?: the| certain)? [\w-]+(?: [\w-]+(?=[,.;)]))?""",
    subject="on|concerning|relating to",
    hereinafter="hereinafter|hereafter|the",
    holds=r"""
        h[eo]lds?|holding|rule[sd]|decide[sd]|conclude[sd]|confirm(?:s|ed)|accept(?:s|ed)?|agree[sd]
        establishe[sd]|clarifie[sd]|endorse[sd]|(?:takes?|took) the view|view|according to""",
    pleads="submits|argues|contends|by arguing|infers? (?:from|that)",
    states_that=r"""
        (?:\w+ly )?(?:provides|states|says|stipulates|specifies|requires|confirms|explains|adds) that
        clarifies that|makes (?:it )?clear that""",
    given_sources=r"""
        the (?:provided|given|retrieved|supplied|available) (?:contexts?|documents?|excerpts?|sources|texts?)
        the (?:context|excerpts?|passages|information) (?:provided|given|supplied)|the context(?! of| in)""",
    based_on="based (?:solely |only )?on|according to|from",
    advice_heading="recommend(?:ations?|ed \\w+)|next steps|(?:our )?advice|actions?(?: points| items)?",
    advises="should|ought|your?",
    ours=r"we|our|(?-i:us|(?<![a-z]\s)I(?=\s[a-z]))|my|(?:the|your) client",
    short_names={
        "2016/679": r"(?<!uk[\s-])(?:gdpr|general data protection regulation)",
        "uk-gdpr": r"uk[\s-](?:gdpr|general data protection regulation)",
        "2024/1689": "(?:ai|artificial intelligence) (?:act|regulation)|aia",
        "2022/2065": "dsa|digital services act",
        "2022/1925": "dma|digital markets act",
        "2023/2854": "data act",
        "2022/868": "dga|data governance act",
        "2022/2554": "(?-i:DORA)",
        "2022/2555": r"nis\s?2(?: directive)?",
        "2002/58": "e-?privacy directive",
        "2000/31": "e-?commerce directive",
        "2019/790": "c?dsm(?: copyright)? directive|cdsmd",
        "2001/29": "infosoc directive",
        "2019/1937": r"whistle-?blow\w+(?: protection)? directive",
        "1993/13": "uctd|unfair contract terms directive",
        "2005/29": "ucpd",
        "2008/593": "rome i(?: regulation)?",
        "2007/864": "rome ii(?: regulation)?",
        "2012/1215": "brussels i(?:a| bis| recast)(?: regulation)?",
        "charter": "(?-i:Charter)(?: of fundamental rights(?: of the european union)?)?",
        "tfeu": "tfeu|treaty on the functioning of the european union",
        "echr": r"(?-i:ECHR)(?!\s\d{4})|european convention on human rights",
    },
)
_REGISTERS = Registers(
    headers={
        "requirement": """
            obligation; obligations; requirement; requirements; duty; obligation text; requirement text
            obligation summary; what we must do""",
        "quote": """
            legal text; quotation; citation text; extract; excerpt; verbatim; wording; original text
            regulatory text; text of the law; statutory text""",
        "id": "id; ref; reference; no; nr; number; identifier; item",
        "type": "type; obligation type; requirement type",
        "place": """
            article; articles; art; section; clause; provision; paragraph; legal reference; legal basis
            citation""",
        "act": "act; law; regulation; legislation; instrument; framework",
        "addressee": """
            applies to; applicable to; addressee; addressees; obliged party; duty holder; who is bound
            regulated party; role; actor""",
        "legal_value": """
            deadline; time limit; legal deadline; statutory deadline; threshold; retention period""",
        "bookkeeping": """
            owner; status; priority; review; reviewed; reviewer; due; updated; created; comment; comments
            note; notes; assignee; department; budget; cost; progress; review date; next review
            last reviewed; due date; target date; last updated; reviewed by""",
    },
    act="""
        act|regulations?|directive|code|law|statute|decree|ordinance|rules|policy|standard|convention""",
    addressees="""
        board court agency office council committee parliament secretariat supervisor body officer auditor
        institution firm holder platform intermediary gatekeeper issuer""",
    states="member_state state",
    protected="employee worker consumer data_subject",
    anyone="""
        operator person entity party undertaking organisation organization company business""",
    determiners="a an the each every any all no such that those these its their",
    participle=r"\w+(?:ed|ing|en)|told|held|kept|made|paid|sent|heard|bound|brought|left|shown|put|set",
    only_declares="""
        (?:also )?apply(?= (?:to|only|from|where|if|without|mutatis))|be without prejudice|affect""",
    passes_on=r"ensur\w+|requir\w+|provide (?:that|for)|prohibit|lay down|measures",
)
LANGUAGE = Language(
    code="en",
    names="en eng english anglais engels englisch",
    vocabulary=_VOCABULARY,
    grammar=_GRAMMAR,
    figures=_FIGURES,
    documents=_DOCUMENTS,
    statements=_STATEMENTS,
    judgments=_JUDGMENTS,
    numbering=_NUMBERING,
    citing=_CITING,
    registers=_REGISTERS,
    title="English",
    ocr="eng",
)
