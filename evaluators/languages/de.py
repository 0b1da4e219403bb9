"""German."""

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

_SEPARABLE = (
    "ab|an|auf|aus|bei|bekannt|bereit|dar|durch|ein|entgegen|fest|fort|frei|gegen|her|heran|heraus|hin|hinzu"
    "|instand|mit|nach|nieder|offen|sicher|statt|teil|um|unter|vor|weiter|wieder|wiederher|zu|zur[uü]ck|zusammen"
)
_WITH_ZU = rf"\b(?:zu (?-i:[a-zäöü])\w+n|(?-i:{_SEPARABLE})zu\w+n)\b(?! (?-i:[A-ZÄÖÜ]))"
# The rest of a sentence. Its full stops after a number or before one end nothing.
_ONWARDS = r"(?:(?!, (?:um|ohne)\b)[^.;]|(?<=\d)\.|\.(?=\s?\d)){0,400}?"
_NAMED_FORCE = (
    r"(?:berechtigt|befugt|verpflichtet|verboten|untersagt|gestattet|erlaubt|zulässig|Recht|Pflicht)"
)
_MONTHS = "Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"

_VOCABULARY = Vocabulary(
    stemmer="german",
    # Joins "vorzulegen" to "vorlegen", and "übermittelt" to "übermitteln".
    stem_noise=rf"^({_SEPARABLE})zu(?=\w{{3}})|(?<=\w{{3}})t$",
    stop_words="""
        der die das des dem den ein eine einer eines einem einen und oder dass von vom zu zum zur in im ins an
        am auf aus bei beim mit für durch über um als wie ist sind war waren sein wird werden wurde wurden
        worden hat haben hatte er sie es ihm ihn ihr ihre ihrer ihres ihrem ihren seine seiner seines seinem
        seinen sich dies diese dieser dieses diesem diesen deren dessen denen welche so auch dann wenn sowie
        gegenüber jede jeder jedes jedem jeden""",
    slight_words="""
        nicht kein keine keinen ohne darf dürfen muss müssen kann können soll sollen jemand person personen
        jedoch außerdem ferner zudem aber gemäß laut insbesondere weil während wegen daher""",
    synonyms="""
        vertrag vereinbarung; urteil entscheidung beschluss; gericht gerichtshof; gesetz vorschrift
        gesellschaft unternehmen; abweisen zurückweisen ablehnen; bußgeld geldbuße; zahlen zahlung entrichten
        verletzen verletzung verstoß verstoßen; kündigen kündigung beenden; aufbewahren speichern
        melden mitteilen anzeigen informieren unterrichten benachrichtigen; löschen vernichten
        vorlegen einreichen übermitteln; zustimmung einwilligung genehmigung; beginnen anfangen""",
    opposites="""
        abgewiesen zurückgewiesen abgelehnt / stattgegeben bewilligt; bestätigt / aufgehoben
        verurteilt / freigesprochen; begründet / unbegründet; wirksam gültig / unwirksam ungültig nichtig
        rechtmäßig / rechtswidrig; gewinn / verlust; erhöht steigt / gesenkt sinkt vermindert""",
    roles="""
        mieter pächter; vermieter verpächter eigentümer; käufer kunde verbraucher besteller auftraggeber
        verkäufer lieferant anbieter unternehmer auftragnehmer; darlehensnehmer kreditnehmer schuldner
        darlehensgeber kreditgeber gläubiger bank; arbeitgeber; arbeitnehmer beschäftigte mitarbeiter
        betriebsrat; lizenzgeber; lizenznehmer; versicherer; versicherungsnehmer versicherte
        verantwortliche; auftragsverarbeiter; betroffene_person; betreiber; nutzer; hersteller
        einführer importeur; händler; frachtführer beförderer; absender versender; empfänger
        empfangende_partei empfänger; offenlegende_partei; kläger antragsteller; beklagte antragsgegner
        mitgliedstaat; kommission; behörde aufsichtsbehörde; bieter; nachunternehmer; bevollmächtigte""",
    noun_ending="e?[nrs]|in(?:nen)?",
    capitalises_nouns=True,
    abbreviations="abs nr buchst rn rz ziff vgl bzw ggf gem sog einschl zzgl ca mio mrd az urt beschl ff dez",
    abbreviations_before_numbers="lit",
    ordinal_stop=rf"""
        \d\d?\.(?= (?-i:{_MONTHS})\b)
        (?:de[mr]|das|[ai]m|zu[mr]|vom|jede[mn]) \d{{1,3}}\.""",
)
_GRAMMAR = Grammar(
    negation=r"""
        nicht|kein(?:e[mnrs]?)?|keinesfalls|keinerlei|nie(?:mals)?|niemand(?:e[mn])?|nichts|weder|ohne""",
    negative_subject="kein(?:e[mnrs]?)?|niemand",
    false_negation=r"""
        nicht (?:später|früher|mehr|weniger|länger|höher) als|nicht nur|oder nicht
        ohne (?:\w+ )?(?:verzug|verzögerung|zögern)""",
    without="ohne",
    implied_negation=r"""
        fehl\w+|mangels|ausgeschlossen|befreit|entfällt|unterl[aä]ss\w+|un\w{3,}(?:ig|lich|t)\w{0,2}""",
    prevents=r"(?:verhinder|verweiger|ablehn)\w*",
    only=r"(?<!nicht\s)nur|ausschließlich|lediglich|allein|erst|d(?:arf|ürfen) (?:höchstens|maximal)",
    must=rf"""
        m[uü](?:ss|ß)(?:en|te|ten)?|soll(?:en|te|ten)?|verpflichtet|obliegt
        (?:ist|sind|hat|haben)(?!\s*[,.])(?![^.;,]*\b{_NAMED_FORCE}\b)(?={_ONWARDS}{_WITH_ZU})""",
    may=r"""
        darf|dürfen|durften?|kann|können|konnten?|berechtigt|befugt|gestattet|erlaubt|zulässig
        ha(?:t|ben) (?:\w+ ){0,3}das recht""",
    prohibited="verboten|untersagt|unzulässig|verbietet",
    need_not=r"brauch(?:t|en)(?=[^.;]*\b(?:nicht|kein))",
    lifted_by_negation=r"m[uü](?:ss|ß)\w*|verpflichtet",
    weak_modal="sollten?",
    duty_in_present_tense=True,
    verb_comes_late=True,
    exception="es sei denn|außer|ausgenommen|mit ausnahme|abgesehen von",
    condition=r"""
        (?<!auch\s)(?<!selbst\s)(?:wenn|soweit|im falle?)
        sofern|falls|solange|vorausgesetzt|unter der (?:bedingung|voraussetzung)""",
    subordinator="dass|ob|welche[mnrs]?",
    conjunction="und|sowie",
    disjunction="oder",
    contrast="aber|sondern|während|wohingegen|weil",
    second_clause="wohingegen",
    passive=r"""
        wird|werden|wurden?|worden|(?:ist|sind)(?! (?:\w+ ){0,3}(?:verpfl|berecht))""",
    agent="von|vom|durch",
    direction="der|de[mns]|die|an|von|vom|durch|für|gegen|ab|bis",
    telling="war|waren|wurden?|hatte|er|sie|seine?[mnrs]?|ihre?[mnrs]?",
    pointer="diese[mnrs]?|dies|solche[mnrs]?",
    article="der|die|das",
    to_be="ist|sind|wird|werden",
    upper_bound=r"""
        höchstens|spätestens|maximal|innerhalb|binnen|bis(?: zu[mr]?)?(?: spätestens)?|bevor
        vor(?!\s*[.,;]| und)
        (?:weniger|früher|kürzer|niedriger) als|unterschreite[nt]|unter(?= [\d-])""",
    lower_bound=r"""
        mindestens|frühestens|wenigstens|nachdem|nach(?!\s*[.,;§]| (?:art|abs|maßgabe))|ab(?= (?:dem )?\d)
        (?:mehr|später|länger|höher) als|überschreite[nt]|übersteig(?:t|en)|über(?= \d)""",
    strict_bound=r"als|(?:über|unter)(?:schreite[nt]|steig\w+)?",
    lateness="spätestens|frühestens|später|früher",
    beforehand="vor|vorher|im voraus",
    bound_negation=r"nicht (?=\w+ als|überschreit|übersteig|unterschreit|vor\s|unter\s|über\s)",
)
_FIGURES = Figures(
    decimal_comma=True,
    months="""
        januar jänner; februar; märz; april; mai; juni; juli; august; september
        oktober; november; dezember""",
    day_ending=r"\.",
    one="ein(?:e[mnrs]?)?|pro|je|jede[mnrs]?",
    units={
        "business day": "(?:werk|arbeits|geschäfts|bankarbeits)tag(?:e[ns]?)?",
        "day": "(?:kalender)?tag(?:e[ns]?)?",
        "second": "sekunden",
        "minute": "minuten?",
        "hour": "stunden?",
        "week": "(?:kalender)?wochen?",
        "month": "(?:kalender)?monat(?:e[ns]?|s)?",
        "quarter": "quartal(?:en?|s)?|vierteljahr(?:e[ns]?)?",
        "year": "(?:kalender)?jahr(?:e[ns]?)?",
        "percent": "prozent|vom hundert",
        "basis point": "basispunkten?",
        "kg": "kilogramm",
        "g": "gramm",
        "mg": "milligramm",
        "t": "tonnen",
        "km": "kilometern",
        "m": "metern",
        "l": "litern",
        "°C": "grad(?: celsius)?",
    },
    fractions={"0.5": "halb(?:e[mnrs]?)?", "1.5": "anderthalb|eineinhalb"},
    half="hälfte",
    scales={3: r"tausend|tsd\.?", 6: r"million(?:en)?|mio\.?", 9: r"milliarden?|mrd\.?"},
    frequencies={
        (6, "month"): r"halbjährlich\w*",
        (1, "year"): r"jährlich\w*",
        (3, "month"): r"vierteljährlich\w*|quartalsweise",
        (1, "month"): r"monatlich\w*",
        (1, "week"): r"wöchentlich\w*",
        (1, "day"): r"täglich\w*",
    },
    vague_number="hunderte|tausende|millionen|milliarden",
    minus="minus",
    roughly=r"etwa|rund|ungefähr|knapp|ca\.",
    through="bis",
    reference="abs|absatz(?:es)?|satz(?:es)?|nummer|ziffer|ziff|rn|artikels",
)
_DOCUMENTS = Documents(
    parts={
        "article": "artikel[ns]?",
        "section": "abschnitt",
        "chapter": "kapitel",
        "title": "titel",
        "annex": "anhang|anlage",
        "recital": "erwägungsgr(?:und|ünde)",
        "clause": "klauseln?",
        "paragraph": r"absatz|abs\.",
        "page": "seiten?",
        "table": "tabelle",
        "image": r"abbildung|abb\.|grafik",
    },
    see=r"siehe|vgl\.",
    source="quellen?",
    of="von|zu",
    summary="zusammenfassung",
    summary_request=r"""
        zusammen\w*|fassen?|bitte|schreib\w*|erstell\w*|kurz\w*|folgende\w?|dokument|urteil|bericht
        \w+ (?:wörtern|sätzen)""",
    definition="bezeichnet der ausdruck|im sinne dies(?:es|er) \\w+ (?:ist|sind)|bedeutet(?!, dass)",
    vague=r"angemessen\w*|geeignet\w*|ausreichend\w*|rechtzeitig|regelmäßig|zeitnah|nach möglichkeit",
    occasion="wenn|sofern|sobald|bevor|nachdem|nach|bei",
    attributes={"documentation_type": r"\w*(?:bericht|nachweis|verzeichnis|protokoll|bescheinigung)"},
)
_STATEMENTS = Statements(
    chat=r"""
        (?:gerne?|natürlich|selbstverständlich|klar)\W*$|lass(?:en sie)? (?:es )?mich wissen|ich hoffe
        möchte(?:n sie|st du) [^?]*\?
        sag(?:en sie)? (?:mir )?bescheid|mit freundlichen grüßen|dies ist keine rechtsberatung""",
    announcement="hier (?:ist|sind|folgt)|nachfolgend|im folgenden",
    length="wörtern?|worten|sätzen?",
    advice=r"""
        (?:wir|ich) (?:empfehlen?|raten?)|(?:unseres|meines) erachtens|(?:unsere|meine) empfehlung
        empfehlung(?:en)?\s?:|es (?:ist|wäre) ratsam|es empfiehlt sich""",
    apology=r"es tut mir leid,?(?: aber)?|leider,?",
    refusal=r"""
        (?:ich (?:kann|weiß|habe)|(?:das )?(?:kann|weiß) ich) (?:\w+ ){0,4}(?:nicht|keine?)""",
    memo_field="an|von|cc|betreff|betrifft|datum",
    framing="""
        wichtigsten wesentlichen folgende folgenden folgt hier punkte kernpunkte kernaussage kernaussagen
        regeln bestimmungen fakten zusammenfassung überblick kurz gesagt pflichten anforderungen dokument
        text lauten""",
    connectives="auch zudem außerdem ferner jedoch schließlich daher somit",
    boilerplate="vertrag vertrags vereinbarung verordnung richtlinie gesetz gesetzes gemäß genannten sinne",
    filler=r"""
        laut (?:dem )?(?:dokument|text|vertrag)
        in bezug auf|hinsichtlich|bezüglich|gemäß|nach maßgabe|auf grund|aufgrund|wegen|mittels|im sinne
        (?:einen|einem) zeitraum von|insbesondere|nach(?= (?:§|absatz|abs\b|satz|artikel))""",
    equivalents="""
        mitteilen melden anzeigen; informieren unterrichten benachrichtigen; vertrag vereinbarung
        ende beendigung; beginnen anfangen; zahlen entrichten; nachweisen belegen; pflicht verpflichtung""",
    subject_to="vorbehaltlich|unbeschadet|ungeachtet|abweichend",
    under="gemäß|nach|laut|aufgrund von|in",
    provides="(?:bestimmt|besagt|regelt)(?:, dass)?",
)
_JUDGMENTS = Judgments(
    party="""
        kläger(?:in)?|beklagten?|antragsteller(?:in)?|antragsgegner(?:in)?|beschwerdeführer(?:in)?
        revision""",
    argues=r"behaupte[nt]|rüg(?:t|en)|tr(?:ägt|agen) (?:\w+ ){0,4}vor|mach(?:t|en) (?:\w+ ){0,4}geltend",
    party_says="mein(?:t|en)|beantrag(?:t|en)|bestreite[nt]|(?:ist|sind) der (?:ansicht|auffassung)",
    according_to="nach (?:ansicht|auffassung|meinung) de[rs]",
    court="das gericht|der senat|die kammer|der gerichtshof",
    finds="stellt|entscheidet|hält|folgt|teilt|verkennt",
    court_speaks=r"entgegen der (?:ansicht|auffassung)|\bzu unrecht|greift nicht durch",
    rebuttal="jedoch|indes(?:sen)?|allerdings",
    deciding_court="eugh|gerichtshofe?s?",
    asked=r"\w*frag(?:e|en|t|te)|ob|vorgelegt|legte|vorabentscheidung\w*",
    decided="(?:entschied|befand|stellte|urteilte|begründung),?(?: [^.]{0,60})? dass",
    positions_heading="vorbringen|vortrag|anträge",
    reasoning_heading="entscheidungsgründe|würdigung|gründe",
    operative="aus diesen gründen|für recht erkannt",
    operative_heading="tenor",
    someone_else=r"behaupt|beantrag|vorinstanz|erstinstanzlich|hatten?\b",
    rulings=(("aufgehoben stattgegeben", "abgewiesen zurückgewiesen"), ("begründet", "unbegründet")),
    courts={"court of justice": r"\beugh\b", "human rights": r"\begmr\b|für menschenrechte"},
    generic_court_words="gericht senat kammer",
    act_dated="(?:gesetz(?:es)?|verordnung) vom",
    case_label="az|rs|rechtssache|urteil",
    code="gesetzbuch",
    paragraphs="absätzen?|nummern",
)
_NUMBERING = Numbering(
    annex="anh(?:angs?|ängen?)|anlagen?",
    book="buch",
    part="teils?",
    title="titels?",
    chapter=r"kapitel[ns]?|kap\.",
    section="abschnitt(?:s|en?)?",
    subsection="unterabschnitts?",
    article=r"artikel[ns]?|artt?\.?",
    clause="klauseln?",
    recital=r"erwägungsgr(?:unde?s?|ünden?)|erwg\.?",
    paragraph=r"abs(?:atz(?:es)?|ätzen?|\.)|r[nz]\.?|rd?nr?\.|randn(?:ummern?|rn?\.)",
    subparagraph=r"unterabs(?:atz(?:es)?|ätzen?|\.)|uabs\.",
    sentence=r"(?:halb)?s(?:atz(?:es)?|ätzen?)|s\.|hs\.",
    point=r"nummern?|ziff(?:ern?|\.)|buchst(?:aben?|\.)",
    inner_point=r"nrn?\.|lit\.",
    ruling="tenors?",
    ordinals="erste[nrs]? zweite[nrs]? dritte[nrs]? vierte[nrs]? fünfte[nrs]? sechste[nrs]? "
    "sieb(?:en)?te[nrs]? achte[nrs]? neunte[nrs]? zehnte[nrs]? elfte[nrs]? zwölfte[nrs]?",
    of="des|der|von",
    also=r"und|oder|sowie|u\.",
    through="bis",
    counted="stunden?|(?:werk)?tagen?|wochen?|monaten?|jahren?|millionen|euro|prozent|januar|februar|märz"
    "|april|mai|juni|juli|august|september|oktober|november|dezember",
    major_heading="kapitel|titel|anhang|anlage",
    minor_heading="artikel|abschnitt",
    caption=r"abbildung|abb\.|tabelle",
    recitals_start="(?:in erwägung nachstehender gründe|präambel):?$",
    recitals_end="ha(?:ben|t) folgende|die parteien vereinbaren",
    closing=r"geschehen zu \w+|diese verordnung ist in allen ihren teilen|unterschriften$",
    contract_title=r"\w*vertrag|\w*vereinbarung|\w*bedingungen",
    judgment_title="urteil|beschluss|im namen des volkes",
    ruling_start="aus diesen gründen hat|(?:hat .{0,200})?für recht erkannt",
    law_heading="rechtlicher rahmen|rechtsgrundlagen",
    facts_heading="tatbestand|sachverhalt|ausgangs(?:verfahren|rechtsstreit)|vorgeschichte|verfahrensgang",
    view_heading="vorbringen|anträge der",
    reasoning_heading=r"entscheidungsgründe|zu(?:r| den) vorlagefragen?|würdigung|(?:zur )?zulässigkeit"
    "|(?:zur )?begründetheit|kosten",
    ruling_heading="tenor$",
    party=r"kläger(?:in)?|beklagten?|antrag(?:steller|sgegner)(?:in)?|beschwerdeführer(?:in)?|revision"
    "|regierung|kommission",
    referring_court="vorlegenden? gerichts?",
    argues=r"mach(?:t|en) [^.]{0,60}geltend|tr(?:ägt|agen) [^.]{0,40}vor|meint|meinen|behaupte[tn]"
    "|rüg(?:t|en)|(?:ist|sind) der (?:ansicht|auffassung)|beantrag(?:t|en)|möchte|fragt|zweifelt"
    "|folgende fragen?",
    according_to="nach (?:ansicht|auffassung|meinung) de[rs]",
    goes_on=r"(?:(?:sie|er|es) (?:meint|behauptet|trägt|macht)"
    "|(?:ihrer|seiner) (?:ansicht|auffassung) nach)",
    court_speaks="entgegen der|zu (?:un)?recht|ohne erfolg"
    "|ist (?:festzustellen|darauf hinzuweisen|zu antworten)|der (?:senat|gerichtshof) hat",
    law_reads="bestimm(?:t|en)|laute[tn]|heißt es|sieht [^.]{0,40}vor",
)
_CITING = Citing(
    signal=r"""
        (?:siehe|vgl\.|s\.)(?: auch| dazu| hierzu| nur)?|quellen?|ebenso|so(?: auch)?|m\.\s?w\.\s?n\.
        d(?:ies|as) (?:folgt|ergibt sich) aus""",
    again=r"ebd\.?|ebenda|a\.\s?a\.\s?o\.?|aao",
    earlier=r"\(fn\. \d+\)",
    decision=r"""
        urteile?s?|urt\.|beschluss(?:es)?|beschl\.|entscheidung|rechtssachen?|(?:verb\. )?rs\.|az\.|fall""",
    court=r"eugh|eug|egmr|bgh|bag|bverfg|bverwg|bfh|bsg|gerichtshofe?s?|große kammer",
    opinion=r"schlussantr[aä]g\w* (?:de[rs] )?(?:generalanw\w+|ga)",
    filler=r"de[rsmn]|die|das|im|in|vom|v\.|und|sowie|seinem|nr\.|u\.\s?a\.",
    versus=r"\./\.|gegen",
    legal_form="gmbh|ag|kg|se|ev|ohg",
    court_paragraph=r"r[nz]\.?|rd?nr?\.|randn(?:ummern?|rn?\.)|tz\.",
    following=r"ff?\.",
    together=r"i\.\s?v\.\s?m\.|ivm|in verbindung mit",
    same="de[rs]selben|diese[rsm]?|de[rsm]|die|das",
    regulation=r"(?:[\w-]*-)?\w*verordnung|vo",
    directive=r"(?:[\w-]*-)?\w*richtlinie|rl",
    other_act=r"\w*gesetz(?:es|buche?s?)?|\w*ordnung|\w*vertrage?s?|charta|konvention",
    act_name=r"""
        (?:[A-ZÄÖÜ]\w+- und |Allgemeine[ns]? |Bürgerliche[ns]? )?[A-ZÄÖÜ][\w-]+(?:[Gg]esetz(?:es|buche?s?)?)
        [A-ZÄÖÜ][\w-]+(?:[Rr]ichtlinie|[Vv]erordnung|-RL|-VO)
        (?:Richtlinie|Gesetz(?:es)?) über (?:[a-z]\w+ )*\w+""",
    subject="über|zu[mr]|betreffend",
    hereinafter="im folgenden|nachfolgend|kurz",
    holds=r"""
        entschied(?:en)?|entscheidet|urteilte?|geurteilt|bestätigte?|klargestellt|stellte? [^.]{0,40}klar
        nach (?:ansicht|auffassung)|laut|zufolge|hält|hielt|bejahte?|verneinte?|anerkannt|angenommen""",
    pleads="macht geltend|trägt vor|leite[tn] (?:daraus|hieraus)",
    states_that=r"(?:bestimmt|besagt|regelt|verlangt|sieht vor|stellt klar), dass",
    given_sources=r"de[mrn] (?:bereitgestellte|gegebene|vorliegende)n? (?:kontext|dokumenten?|auszügen?)",
    based_on="laut|gemäß|basierend auf|nach",
    advice_heading="(?:handlungs)?empfehlung(?:en)?|nächste schritte|weiteres vorgehen",
    advises=r"sollten?|empf[ia]\w+|(?-i:Sie|Ihr\w*)",
    ours=r"wir|unser\w*|uns|ich|mandant\w*",
    short_names={
        "2016/679": "ds-?gvo|datenschutz-?grundverordnung",
        "2024/1689": "ki-(?:vo|verordnung|gesetz(?:es)?)|verordnung über künstliche intelligenz",
        "2022/2065": "gesetz(?:es)? über digitale dienste",
        "2023/2854": "datenverordnung",
        "2019/1937": "(?:whistleblower|hinweisgeber)-?(?:richtlinie|rl)",
        "2011/83": "verbraucherrechte-?(?:richtlinie|rl)|vrrl",
        "2019/771": "warenkauf-?(?:richtlinie|rl)|wkrl",
        "1993/13": "klausel-?(?:richtlinie|rl)",
        "2003/88": "arbeitszeit-?(?:richtlinie|rl)",
        "2008/593": r"rom[\s-]i(?:-vo|-verordnung)?",
        "2007/864": r"rom[\s-]ii(?:-vo|-verordnung)?",
        "charter": "grch|grundrechte-?charta",
        "tfeu": "aeuv",
        "echr": "emrk",
    },
)
_REGISTERS = Registers(
    headers={
        "requirement": """
            pflicht; pflichten; verpflichtung; anforderung; anforderungen; vorgabe; beschreibung""",
        "quote": "zitat; gesetzestext; wortlaut; normtext; originaltext",
        "id": "id; nr; lfd nr; nummer; kennung; referenz",
        "type": "typ; pflichtart",
        "place": "artikel; paragraph; paragraf; §; fundstelle; rechtsgrundlage; norm; vorschrift",
        "act": "gesetz; verordnung; regelwerk; rechtsakt; rechtsquelle",
        "addressee": "gilt für; adressat; adressaten; normadressat; verpflichteter; betrifft; rolle",
        "legal_value": "frist; gesetzliche frist; schwellenwert; aufbewahrungsfrist",
        "bookkeeping": """
            verantwortlich; verantwortlicher; zuständig; status; priorität; prüfdatum; wiedervorlage
            kommentar; bemerkung; bemerkungen; abteilung""",
    },
    act=r"\w*(?:gesetz|gesetzes|gesetzbuch|ordnung|richtlinie)",
    addressees="""
        ausschuss gericht büro agentur parlament stelle beauftragte bevollmächtigte vertreter
        institut inhaber plattform behörde kommission bundesregierung ministerium""",
    states="mitgliedstaat",
    protected="arbeitnehmer beschäftigte verbraucher betroffene_person",
    anyone="akteur person einrichtung partei unternehmen organisation",
    determiners="""
        der die das ein eine jeder jede jedes alle kein keine dieser diese sein seine ihr ihre""",
    passes_on="sicher|sorgen|verlangen|sehen vor|verbieten|maßnahmen",
)
LANGUAGE = Language(
    code="de",
    names="de deu ger german deutsch allemand duits",
    vocabulary=_VOCABULARY,
    grammar=_GRAMMAR,
    figures=_FIGURES,
    documents=_DOCUMENTS,
    statements=_STATEMENTS,
    judgments=_JUDGMENTS,
    numbering=_NUMBERING,
    citing=_CITING,
    registers=_REGISTERS,
    title="German",
    ocr="deu",
)
