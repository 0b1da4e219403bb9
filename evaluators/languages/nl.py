"""Dutch."""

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
    stemmer="dutch",
    stop_words="""
        de het een van te in op aan bij voor met als en of dat die dit deze wie wat welke er is zijn was
        waren wordt worden werd werden heeft hebben had door om tot uit naar over ook dan zo zij hij haar
        hun hem zich ten ter der den wanneer indien""",
    slight_words="""
        niet geen zonder mag mogen moet moeten kan kunnen dient iemand iets persoon personen sommige enkele
        verschillende echter bovendien volgens maar zodat stelt oordeelt terwijl benadrukt dergelijke omdat
        doch wegens onder""",
    synonyms="""
        overeenkomst contract; arrest vonnis beslissing uitspraak; hof rechtbank rechter; wet wetgeving
        vennootschap onderneming bedrijf; verwerpen verworpen afwijzen afgewezen weigeren; boete geldboete
        vernietigen hervormen; betalen betaling voldoen; schenden schending miskennen inbreuk overtreding
        opzeggen beëindigen; melden meedelen informeren; bewaren bijhouden; wissen verwijderen schrappen
        beginnen starten aanvangen; stijgen toenemen; dalen afnemen; toestaan toelaten; kopen aankopen""",
    opposites="""
        verwerpt verworpen afgewezen weigert / toegewezen ingewilligd aanvaardt vernietigt vernietigd
        bevestigt bevestigd / vernietigt vernietigd hervormt; veroordeeld veroordeelt / vrijgesproken
        stijgt steeg gestegen / daalt daalde gedaald; winst / verlies; ontvankelijk / onontvankelijk
        gegrond / ongegrond; wettig / onwettig; geldig / ongeldig nietig; terecht / onterecht onrechte
        schendt / eerbiedigt""",
    roles="""
        huurder; verhuurder eigenaar; koper afnemer klant consument opdrachtgever; werkgever
        verkoper leverancier aanbieder handelaar opdrachtnemer aannemer; kredietnemer schuldenaar
        kredietgever schuldeiser bank; werknemer personeel medewerker; licentiegever; licentienemer
        verzekeraar; verzekerde verzekeringnemer; verwerkingsverantwoordelijke; verwerker; betrokkene
        gebruiksverantwoordelijke gebruiker; fabrikant producent; importeur; distributeur; vervoerder
        afzender verlader; geadresseerde ontvanger; ontvangende_partij ontvanger; onderaannemer; exploitant
        verstrekkende_partij bekendmakende_partij; eiser eiseres verzoeker verzoekster aanvrager klager
        verweerder verweerster gedaagde; lidstaat; commissie; autoriteit toezichthouder; inschrijver
        aanbestedende_dienst opdrachtgever; lastgever; gemachtigde""",
    noun_ending="s|e?n",
    abbreviations="""
        nr nrs dhr mevr ger gerw wb sw sv stb rb antw blz bv bijv vgl resp zgn jo nl oa ea ev inz febr okt""",
)
_GRAMMAR = Grammar(
    negation="niet|geen|nooit|nimmer|niemand|niets|nergens|noch|zonder|geenszins|evenmin",
    negative_subject="geen|niemand",
    negation_continued="noch",
    false_negation=r"""
        niet (?:later|eerder|meer|minder|langer|hoger|lager) dan|niet (?:alleen|enkel)|al dan niet|of niet
        zonder (?:\w+ )?(?:uitstel|vertraging|verwijl|afbreuk)""",
    without="zonder",
    implied_negation=r"ontbre\w+|gebreke?|uitgesloten|vrijgesteld|nala\w+",
    prevents=r"(?:weiger|voorkom|verhinder)\w*",
    only=r"(?<!niet\s)(?:alleen|enkel)|slechts|uitsluitend|m(?:ag|ogen) (?:hoogstens|ten hoogste|maximaal)",
    must=r"""
        moet(?:en)?|moest(?:en)?|dien(?:t|en|de|den)(?=(?:[^.;]|\.\d)*\bte\b)(?![^.;]* in[.;])|verplicht
        vereist|(?:is|zijn) (?:ertoe )?gehouden""",
    may=r"""
        mag|mogen|mocht(?:en)?|kan|kunnen|kon(?:den)?|toegestaan|toegelaten|gerechtigd
        (?:heeft|hebben) (?:\w+ ){0,3}het recht|het recht(?= om)|(?:is|zijn) (?:\w+ ){0,3}bevoegd""",
    prohibited="verboden|verbiedt",
    need_not=r"hoe(?:ft|ven)|behoe(?:ft|ven)(?=[^.;]*\bte\b)",
    lifted_by_negation="verplicht|vereist|gehouden",
    duty_in_present_tense=True,
    verb_comes_late=True,
    exception="tenzij|behalve|behoudens|uitgezonderd|met uitzondering van",
    condition=r"""
        (?<!\book\s)(?<!zelfs\s)(?:indien|wanneer|in geval|als(?= (?:de|het|hij|zij|er|deze|die|dit)\b))
        mits|op voorwaarde|voor zover|zolang""",
    subordinator="die|dat|waarin|zodat",
    conjunction="en",
    disjunction="of|dan wel",
    contrast="maar|doch|terwijl|omdat",
    second_clause="terwijl",
    passive="wordt|worden|werd|werden",
    agent="door",
    direction="aan|van|door|voor|tegen|vanaf|tot|namens",
    telling="was|waren|werd|werden|had|hij|zij|haar|hun",
    pointer="deze|dit|dergelijke",
    article="de|het",
    to_be="zijn|wordt|worden|werd|werden",
    upper_bound=r"""
        uiterlijk|ten laatste|ten hoogste|hoogstens|maxima(?:al|le)|maximum|binnen|vóór|voordat|alvorens
        (?:minder|lager|korter|eerder)(?: \w+)?? dan|voor(?= \d)""",
    lower_bound=r"""
        ten vroegste|op zijn vroegst|ten\s?minste|minstens|minima(?:al|le)|minimum|na|nadat
        (?:meer|hoger|langer|later)(?: \w+)?? dan|overschrijd(?:t|en)""",
    strict_bound=r"dan|overschrijd\w+",
    lateness="uiterlijk|laatste|vroegste?|later|eerder",
    beforehand="v[oó][oó]r|vooraf(?:gaand)?|van tevoren",
    bound_negation=r"niet (?=\w+(?: \w+)? dan|overschrijd)",
)
_FIGURES = Figures(
    decimal_comma=True,
    months="""
        januari; februari febr; maart mrt; april; mei; juni; juli; augustus; september; oktober okt
        november; december""",
    day_ending="ste|de|e",
    one="een|per|elke?|iedere?",
    units={
        "business day": "werkdag(?:en)?",
        "business hour": "werkuren",
        "day": "(?:kalender)?dag(?:en)?",
        "second": "seconden",
        "minute": "minuten|minuut",
        "hour": "uur|uren",
        "week": "week|weken",
        "month": "(?:kalender)?maand(?:en)?",
        "quarter": "kwarta(?:al|len)",
        "year": "(?:kalender)?ja(?:ar|ren)",
        "percent": "procent|ten honderd",
        "basis point": "basispunt(?:en)?",
        "EUR": "euro['’]s",
        "°C": "graden(?: celsius)?",
    },
    fractions={"0.5": "half|halve", "1.5": "anderhalf|anderhalve"},
    half="helft",
    scales={3: "duizend(?:en)?", 6: "miljoen(?:en)?|mln", 9: "miljard(?:en)?|mld"},
    frequencies={
        (6, "month"): "halfjaarlijkse?",
        (1, "year"): "jaarlijkse?",
        (3, "month"): "driemaandelijkse?",
        (1, "month"): "maandelijkse?",
        (1, "week"): "wekelijkse?",
        (1, "day"): "dagelijkse?",
    },
    vague_number="(?:honderd|duizend|miljoen)en",
    minus="min",
    roughly="ongeveer|bijna|ruim|circa|zo['’]n|meer dan",
    through=r"tot en met|t\.e\.m\.|tot",
    reference="paragraaf|punt|lid|nr",
)
_DOCUMENTS = Documents(
    parts={
        "article": "artikel(?:en|s)?",
        "section": "afdeling",
        "chapter": "hoofdstuk",
        "title": "titel",
        "annex": "bijlagen?",
        "recital": "overweging(?:en)?",
        "clause": "clausules?",
        "paragraph": "paragraaf|lid",
        "page": r"pagina|blz\.?",
        "table": "tabel",
        "image": "figuur|afbeelding|grafiek",
    },
    see="zie",
    source="bron(?:nen)?",
    of="van",
    summary="samenvatting",
    summary_request=r"""
        samen\w*|vat|schrijf|geef|maak|kort\w?|volgende?|tekst|verslag|arrest|vonnis
        \w+ (?:woorden|zinnen)""",
    definition=r"(?:wordt|worden)\b[^.;]{0,80}\bverstaan|betekent(?! dat)|gedefinieerd als",
    vague="passende?|adequaat|redelijke?|voldoende|tijdig|regelmatig|zo mogelijk",
    occasion="wanneer|indien|zodra|voordat|na",
    attributes={"documentation_type": r"(?:\w+ )?verslag"},
)
_STATEMENTS = Statements(
    chat=r"""
        (?:natuurlijk|zeker|uiteraard|graag)\W*$|laat (?:het )?(?:me|mij|gerust)|ik hoop|hopelijk
        wilt? (?:u|je) [^?]*\?|met vriendelijke groet|dit is geen juridisch advies""",
    announcement="hier (?:is|zijn|volgt)|hieronder",
    length="woorden|zin(?:nen)?",
    advice=r"""
        (?:wij|we|ik) (?:raden|raad|adviseren|adviseer|bevelen|beveel)|(?:naar|volgens) (?:onze|mijn) mening
        (?:ons|mijn) advies|aanbeveling(?:en)?\s?:|het is (?:raadzaam|verstandig|aan te raden)""",
    apology=r"sorry,?(?: maar)?|helaas,?",
    refusal=r"""
        (?:ik (?:kan|weet|heb)|(?:dat )?(?:kan|weet) ik) (?:\w+ ){0,4}(?:niet|geen|onvoldoende)""",
    memo_field="aan|van|cc|betreft|onderwerp|datum",
    framing="""
        belangrijkste voornaamste volgende volgt hieronder hier punten punt kernpunt kernpunten
        hoofdpunten regel regels bepalingen feiten samenvatting overzicht kort verplichtingen vereisten
        document tekst bepaalt""",
    connectives="ook tevens daarnaast bovendien echter verder dus derhalve",
    boilerplate="""
        overeenkomst verordening richtlijn wet bedoeld bedoelde overeenkomstig onderhavige artikel lid""",
    filler=r"""
        volgens (?:het document|de tekst|de overeenkomst)
        met betrekking tot|wat betreft|betreffende|inzake|in verband met|overeenkomstig|op grond van
        krachtens|door middel van|middels|via|op basis van|in de zin van|een (?:periode|termijn) van
        (?:als )?bedoeld in|met name""",
    equivalents="""
        melden meldt meedelen; bewaren bewaart bijhouden; overeenkomst contract; beginnen begint aanvangen
        wissen wist verwijderen verwijdert; aantonen bewijzen; verstrekken verstrekt geven geeft; wijze manier
        verplichting plicht""",
    subject_to="onder voorbehoud|onverminderd|niettegenstaande|afwijking",
    under="volgens|op grond van|krachtens|ingevolge|overeenkomstig|conform|in",
    provides="(?:bepaalt|stelt|zegt)(?: dat)?",
)
_JUDGMENTS = Judgments(
    party=r"""
        eiser(?:s|es|essen)?|verwe(?:erders?|ersters?)|verzoek(?:ers?|sters?)|\w+ende? partij(?:en)?
        appellant(?:e|en)?|ge[iï]ntimeerden?|beklaagden?|klagers?|werk(?:gever|nemer|neemster)|ministerraad
        heer|mevrouw|vennootschap|bv|bvba|nv|vzw|regering|middel|onderdeel""",
    argues=r"""
        (?:voert|voeren|voerde) (?:[^\s.]+ ){0,8}?aan(?= dat|[.,:])|betoog(?:t|de)|betogen|beweert|beweren
        verwijt(?:en)?|(?:houdt|houden) (?:\w+ ){0,3}voor dat|(?:werpt|werpen) (?:\w+ ){0,3}op dat
        verdedig(?:t|en) het standpunt|argumente(?:ert|ren)""",
    party_says=r"""
        stel(?:t|len) (?:\w+ ){0,2}dat|meent|menen|vorder(?:t|en)|betwist(?:en)?|beroe(?:pt|pen) zich
        (?:is|zijn) van (?:mening|oordeel)|voe(?:rt|ren)|benadruk(?:t|ken)""",
    according_to="(?:volgens|aldus)(?: de| het)?",
    attribution=r"""
        \bvolgens (?:hem|haar|hen)\b|\buw hof\b|^\W*volgens (?:[b-df-xz][.,\s]|[a-z][.\s]+[a-z]\b)
        \bin (?:zijn |haar |hun )?(?:\w+conclusies?|conclusies|memorie)\b
        \bin (?:zijn|haar|hun) (?:conclusie|verzoekschrift)""",
    continuation="(?:Zij|Hij|Ze) (?:preci|voeg|wij[sz]|stel)",
    court="het (?:arbeids)?hof|de (?:arbeids)?rechtbank|de raad(?: van state)?|de geschillenkamer",
    finds=r"""
        betreurt|oordeelt|stelt|besluit|concludeert|overweegt|meent|merkt|volgt|treedt|wijst|benadrukt
        is van oordeel""",
    court_speaks=r"""
        faalt naar recht|mist feitelijke grondslag|kan niet worden (?:aangenomen|gevolgd|bijgetreden)
        \b(?:middel|onderdeel|grief) is (?:niet |on)?gegrond|anders dan|in tegenstelling tot wat
        \btevergeefs""",
    rebuttal="evenwel|echter|nochtans",
    pleading_heading=r"cassatiemiddel|voorziening in cassatie|(?:de )?grieven\b",
    deciding_court="hvj(?:-?eu)?|hof van justitie|het (?-i:Hof)(?! van beroep)",
    asked=r"vr(?:aag|aagt|agen|oeg)|gevraagd|verwe(?:es|zen)|voorgelegd|prejudici\w+",
    decided="(?:oordeelde|besliste|besloot|concludeerde|overwoog|stelde),?(?: [^.]{0,60})? dat",
    positions_heading=r"""
        (?:de |het )?(?:standpunt(?:en)?|stelling(?:en)?|argumenten|middelen van|vorderingen|eisen in)
        (?:de )?uiteenzetting van het middel""",
    reasoning_heading=r"""
        beoordeling|bespreking|motivering|om d\w+ redenen|^beslissing$
        (?:beslissing|standpunt|oordeel) van (?:het|de) (?:\w*hof|\w*rechtbank|raad|geschillenkamer)""",
    pleading_subheading="memorie|verzoekschrift|orde",
    preamble=r"Gezien\b|Gelet op(?! (?:(?:het|de) (?:voorgaand|boven|vorige)|(?:wat|deze|dit|al)\b))",
    operative="om d(?:ie|eze) redenen|op d(?:ie|eze) gronden|(?:het hof,? )?zegt voor recht",
    operative_heading="dictum|beslissing",
    pleaded="behagen?|ondergetekende",
    signed="aldus (?:gewezen|uitgesproken|geoordeeld)",
    someone_else=r"vorder[td]|betoog|bewe(?:er|re)|vra(?:agt|gen)\b|vroeg|had(?:den)?\b|eerste rechter",
    rulings=(
        ("vernietigt hervormt schorst", "verwerpt bevestigt"),
        ("gegrond", "ongegrond"),
        ("ontvankelijk", "onontvankelijk"),
    ),
    courts={
        "constitutional": r"grondwettelijk|\bgwh\b",
        "council of state": r"raad van state|\br\.?v\.?st?\b",
        "court of justice": r"hof van justitie|\bh\.?v\.?j",
        "human rights": r"rechten van de mens|\be\.?h\.?r\.?m\b",
        "labour appeals": r"arbeidshof|\barbh\b",
        "labour": r"arbeidsrechtbank|\barbrb\b",
    },
    generic_court_words="hof belgië kamer afdeling",
    unnamed_court=r"""
        \b(?:uw|dit|het) hof\b(?! van\s)|\bbestreden (?:arrest|vonnis|beschikking)|eerste rechter
        \b(?:arrest|vonnis|beschikking) (?:\w+ )?a quo""",
    act_dated="(?:wet|decreet|besluit) van",
    case_label=r"a\.?r|zaak|arrest|advies|aanbeveling|(?:rol)?nummer|nr",
    number_label="nr|nummer",
    code="wetboek",
    paragraphs="paragrafen|leden|punten",
    not_a_suffix="zake|zitting|uitvoering|attentie",
)
_NUMBERING = Numbering(
    annex="bijlagen?",
    appendix="aanhangsels?",
    book="boek",
    part="deel",
    title="titels?",
    chapter="hoofdstuk(?:ken)?",
    section="afdeling(?:en)?",
    subsection="onderafdeling(?:en)?",
    article=r"artikel(?:en|s)?|artt?\.?",
    clause="clausules?",
    recital="overweging(?:en)?",
    paragraph=r"lid|leden|paragra(?:af|fen)|r\.o\.|rov\.|rechtsoverweging(?:en)?|randnummers?",
    subparagraph="alinea(?:['’]s)?",
    sentence="(?:vol)?zin",
    point="punt(?:en)?|onderde(?:el|len)",
    inner_point=r"(?:aanhef en )?onder|sub|nr\.",
    ruling="dictum",
    ordinals="eerste tweede derde vierde vijfde zesde zevende achtste negende tiende elfde twaalfde",
    ordinal_ending="ste|de",
    of="(?:van|in|bij)(?: de| het)?",
    also="en|of",
    through="tot en met|t/m|tot",
    counted="uur|uren|(?:werk)?dag(?:en)?|we(?:ek|ken)|maand(?:en)?|ja(?:ar|ren)|miljoen|euro|januari"
    "|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|december",
    major_heading="hoofdstuk|titel|bijlage",
    minor_heading="artikel|afdeling",
    caption="figuur|afbeelding|tabel",
    recitals_start="(?:overwegende(?: hetgeen volgt| dat)?|in aanmerking nemende(?: dat)?):?$",
    recitals_end="(?:hebben|heeft) (?:de|het) volgende|komen (?:als volgt |het volgende )?overeen",
    closing=r"gedaan te \w+,|deze verordening is verbindend in al|aldus (?:gewezen|uitgesproken)"
    "|aldus overeengekomen|dit (?:arrest|vonnis) is gewezen",
    contract_title=r"\w*overeenkomst|\w*contract|\w*voorwaarden",
    judgment_title="arrest|vonnis|uitspraak",
    ruling_start=r"om d(?:ie|eze) redenen\W*(?:$|(?:het|de) )|op d(?:ie|eze) gronden\W*$"
    "|het hof [^.]{0,30}verklaart voor recht",
    law_heading="(?:het |de )?(?:toepasselijke (?:bepalingen|wetgeving)|(?:wettelijk|juridisch) kader)",
    facts_heading="(?:het |de )?(?:feiten|hoofdgeding|rechtspleging|procedure|procesverloop|voorgeschiedenis"
    "|uitgangspunten)",
    view_heading="(?:het |de )?(?:standpunt(?:en)?(?! van (?:het hof|de rechtbank))|argumenten|grieven"
    "|cassatiemiddel(?:en)?|vordering(?:en)?|eisen in|geschil|uiteenzetting van het middel)",
    reasoning_heading="(?:het |de )?(?:beantwoording|prejudiciële vra(?:ag|gen)|beoordeling|bespreking"
    "|overwegingen|motivering|beslissing van het hof|ontvankelijkheid|ten gronde|in rechte|kosten)",
    ruling_heading="(?:de )?(?:beslissing|dictum)$",
    party=r"eiser(?:s|es)?|verwe(?:erder|erster)s?|verzoek(?:er|ster)s?|appellante?n?|geïntimeerden?|gedaagden?"
    "|partij(?:en)?|regering|commissie|ministerraad",
    referring_court="verwijzende rechter|die rechter",
    argues=r"betoog[td]e?|betogen|voer(?:t|en)|stel(?:t|len) (?:\w+ ){0,3}dat|me(?:ent|nen)|bewe(?:ert|ren)"
    "|betwist(?:en)?|(?:is|zijn) van mening|vraagt|wenst|twijfelt|volgende (?:prejudiciële )?vra(?:ag|gen)",
    according_to="volgens|naar de mening van",
    goes_on=r"(?:(?:zij|hij|ze) (?:voeg|betoog|betog|meen|men|stel|wij[sz])\w+|volgens (?:hem|haar|hen))",
    court_speaks="(?:het hof|de rechtbank|de raad) (?:oordeelt|overweegt|stelt vast)|anders dan|faalt"
    "|naar het oordeel van|moet worden (?:opgemerkt|vastgesteld|geantwoord)|kan niet worden gevolgd|zoals de",
    law_reads="bepaalt|bepalen|luid(?:t|en)",
)
_CITING = Citing(
    signal=r"zie(?: ook| voorts)?|vgl\.|bron(?:nen)?|aldus|in die zin|d[ia]t (?:volgt|blijkt) uit",
    again=r"t\.a\.p\.?|a\.w\.",
    earlier="reeds aangehaald|voormeld|voornoemd",
    decision="arrest(?:en)?|(?:gevoegde )?za(?:ak|ken)|uitspraak|vonnis|beschikking",
    court=r"hvj(?:[\s-]?e[ug])?|hof(?: van justitie)?|ehrm|hr|hoge raad|grote kamer",
    opinion="conclusie (?:van )?(?:de )?(?:a-?g|advocaat-generaal)",
    filler=r"(?:aldaar )?aangehaalde rechtspraak|de|het|van|in|en|zijn|nr\.|e\.a\.",
    versus="tegen",
    legal_form="bv|nv|vzw|bvba",
    court_paragraph=r"r\.o\.|rov\.|rechtsoverweging(?:en)?|randnummers?",
    following=r"e\.v\.",
    together=r"jo\.?|juncto|(?:gelezen )?in samenhang met",
    same="(?:de|het|die|dat)zelfde|deze|die|dit|dat|de|het",
    regulation=r"(?:[\w-]*-)?\w*verordening",
    directive=r"(?:[\w-]*-)?\w*richtlijn",
    other_act=r"\w*wet(?:boek)?|verdrag|handvest|overeenkomst",
    act_name=r"""
        [A-Z][\w-]+(?:wet|richtlijn|verordening)|[a-z][\w-]{3,}(?:richtlijn|verordening)
        (?:Burgerlijk|Gerechtelijk) Wetboek|Wetboek van \w+
        (?:Wet|Richtlijn) (?:op de )?[a-z]{5,}(?: \w+(?=[,.;)]))?""",
    subject="betreffende|inzake|over",
    hereinafter="hierna|de|het",
    holds=r"""
        oordeel(?:t|de)|geoordeeld|beslis(?:t|te)|bevestig(?:t|de?)|aanvaard(?:t|de)?|volgens
        naar het oordeel|conclude(?:ert|erde)|voor recht|acht(?:te)?""",
    pleads="betoogt|voert aan|leid(?:t|en) (?:daaruit|hieruit)",
    states_that="(?:bepaalt|stelt|zegt|vereist|schrijft voor|verduidelijkt) dat",
    given_sources="de (?:verstrekte|gegeven|aangeleverde) (?:context|documenten|fragmenten|bronnen)",
    based_on="op basis van|volgens",
    advice_heading="advies|aanbeveling(?:en)?|vervolgstappen",
    advises="zou(?:den)?|raadzaam|uw?",
    ours="wij|we|ons|onze|ik|cliënte?",
    short_names={
        "2016/679": "(?-i:AVG)|algemene verordening gegevensbescherming",
        "2024/1689": "ai-(?:verordening|vo|wet)|verordening artificiële intelligentie",
        "2022/2065": "digitaledienstenverordening",
        "2023/2854": "dataverordening",
        "2019/1937": "klokkenluidersrichtlijn",
        "2011/83": "richtlijn consumentenrechten",
        "1993/13": "richtlijn oneerlijke bedingen",
        "2003/88": "arbeidstijdenrichtlijn",
        "charter": "(?-i:Handvest)",
        "tfeu": "vweu",
        "echr": "evrm",
    },
)
_REGISTERS = Registers(
    headers={
        "requirement": "verplichting; verplichtingen; eis; eisen; vereiste; plicht; omschrijving",
        "quote": "citaat; wettekst; wetstekst; brontekst; letterlijke tekst",
        "id": "id; nr; nummer; kenmerk; referentie; volgnummer",
        "type": "type; soort",
        "place": "artikel; artikelen; wetsartikel; bepaling; grondslag; vindplaats",
        "act": "wet; verordening; wetgeving; regelgeving; regeling",
        "addressee": "van toepassing op; geldt voor; normadressaat; adressaat; rol",
        "legal_value": "termijn; wettelijke termijn; drempel; bewaartermijn",
        "bookkeeping": """
            eigenaar; verantwoordelijke; status; prioriteit; herziening; reviewdatum; opmerking
            opmerkingen; afdeling""",
    },
    act=r"\w*(?:wet|wetboek|verordening|richtlijn|besluit|beleid)|decreet|verdrag",
    addressees="""
        comité raad bureau agentschap parlement instantie functionaris gemachtigde vertegenwoordiger
        instelling houder platform toezichthouder autoriteit commissie""",
    states="lidstaat lidstaten",
    protected="werknemer consument betrokkene",
    anyone="operator exploitant persoon entiteit partij onderneming organisatie",
    determiners="de het een elke elk iedere ieder alle geen die deze dat zijn hun",
    passes_on=r"zorg\w*|zien erop toe|eisen|bepalen|verbieden|maatregelen",
)
LANGUAGE = Language(
    code="nl",
    names="nl nld dut dutch nederlands néerlandais flemish niederländisch",
    vocabulary=_VOCABULARY,
    grammar=_GRAMMAR,
    figures=_FIGURES,
    documents=_DOCUMENTS,
    statements=_STATEMENTS,
    judgments=_JUDGMENTS,
    numbering=_NUMBERING,
    citing=_CITING,
    registers=_REGISTERS,
    title="Dutch",
    ocr="nld",
)
