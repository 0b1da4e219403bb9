"""Each language's words for the parts of a law, a contract or a judgment."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProvisionWords:
    """Regular expressions without capturing groups. Letter case is ignored."""

    # The word before a number, with its plurals and abbreviations.
    annex: str
    schedule: str
    exhibit: str
    appendix: str
    book: str
    part: str
    title: str
    chapter: str
    section: str
    subsection: str
    article: str
    clause: str
    recital: str
    paragraph: str
    subparagraph: str
    sentence: str
    point: str
    inner_point: str
    """A point, but only after another part of a reference: "Nr. 2"."""
    ruling: str

    ordinals: str
    """From the first on, with a space between them."""
    ordinal_ending: str
    """What makes a figure an ordinal."""
    of: str
    also: str
    through: str
    counted: str
    """After these a figure is an amount or a date, and no further entry of a list of references."""

    # Lines that are laid out as headings and captions.
    major_heading: str
    minor_heading: str
    caption: str

    # How a line starts.
    recitals_start: str
    recitals_end: str
    closing: str
    contract_title: str
    judgment_title: str
    ruling_start: str

    # How a judgment's headings start, after their number.
    law_heading: str
    facts_heading: str
    view_heading: str
    reasoning_heading: str
    ruling_heading: str

    # A judgment's wording.
    party: str
    referring_court: str
    argues: str
    """What a party or a referring court does when it gives its view."""
    according_to: str
    goes_on: str
    """How a paragraph starts that carries on the view before it."""
    court_speaks: str
    law_reads: str
    """What leads in to a quoted provision."""


_ENGLISH = ProvisionWords(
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
    "|court['’]s (?:assessment|reply)|law$|analysis|discussion|admissibility|substance|merits|costs)",
    ruling_heading="(?:operative part|disposition|order)$",
    party=r"applicants?|appellants?|claimants?|defendants?|respondents?|plaintiffs?|petitioners?|governments?"
    "|commission|parties|counsel",
    referring_court="(?:referring|national|that) court",
    argues="submit(?:s|ted)?|argue[sd]?|contend(?:s|ed)?|claim(?:s|ed)? that|maintain(?:s|ed)?|allege[sd]?"
    "|assert(?:s|ed)?|considers?|considered that|(?:takes?|took) the view|(?:is|are) of the (?:view|opinion)"
    "|asks|wonders|(?:is|are) (?:uncertain|unsure|asking)|doubts|(?:seeks|wishes) to (?:know|ascertain)"
    "|(?:states?|notes?|observes?|explains?|adds?|points? out)(?:,[^.]{0,40},)? that|questions whether"
    "|refer the following|disputes? th(?:e|at)",
    according_to=r"according to|in the (?:view|opinion) of",
    goes_on=r"(?:(?:it|they|he|she) (?:\w+ )?(?:adds?|submits?|argues?|considers?|states?|notes?|asks?)"
    r"|in (?:its|their|his|her) (?:view|submission|opinion))",
    court_speaks=r"(?:the|this) court (?:has )?(?:\w+ )?(?:finds|holds|held|considers|notes|observes)"
    r"|(?:it )?(?:must|should|cannot) be (?:held|noted|recalled|observed|stated|rejected|accepted|upheld)"
    r"|contrary to|the answer to|it is for the|(?:^|, )as (?:is )?[^.,]{0,70}(?:submit|argue|observe|state"
    r"|note|point|contend)",
    law_reads="provides?|states?|reads?|worded|lays down",
)

_FRENCH = ProvisionWords(
    annex="annexes?",
    schedule="",
    exhibit="",
    appendix="appendices?",
    book="livres?",
    part="parties?",
    title="titres?",
    chapter=r"chapitres?|chap\.",
    section="sections?",
    subsection="sous-sections?",
    article=r"articles?|art\.?",
    clause="clauses?",
    recital="considérants?",
    paragraph=r"paragraphes?|par\.",
    subparagraph=r"alinéas?|al\.",
    sentence="phrases?",
    point="points?",
    inner_point=r"sous|lettres?|litt?(?:era|\.)|n°",
    ruling="dispositif",
    ordinals="premi(?:er|ère) deuxième|seconde? troisième quatrième cinquième sixième septième huitième "
    "neuvième dixième onzième douzième",
    ordinal_ending="er|ère|re|ème",
    of="de l['’]|de la|du|des",
    also="et|ou",
    through="à",
    counted="heures?|jours?|semaines?|mois|ans?|millions?|euros?|janvier|février|mars|avril|mai|juin|juillet"
    "|août|septembre|octobre|novembre|décembre",
    major_heading="chapitre|titre|annexe",
    minor_heading="article|section",
    caption=r"figure|fig\.|tableau",
    recitals_start=r"(?:considérant ce qui suit|préambule)\s?:?$",
    recitals_end="(?:ont|a) (?:adopté|arrêté)|il (?:est|a été) convenu",
    closing=r"fait à [\w-]+,|le présent règlement est obligatoire dans tous|ainsi (?:jugé|prononcé)"
    "|en foi de quoi",
    contract_title="contrat|convention|conditions|bail|accord",
    judgment_title="arrêt|jugement|ordonnance d[eu] (?:la cour|tribunal|référé)",
    ruling_start="par ces motifs",
    law_heading="(?:le )?(?:cadre (?:juridique|légal)|droit (?:interne|applicable))"
    "|(?:les )?dispositions (?:légales|applicables|en cause)",
    facts_heading="(?:les? |la |l['’])?(?:faits|en fait|litiges? au principal|antécédents|procédure"
    "|exposé d(?:es faits|u litige)|rétroactes)",
    view_heading="(?:les? |la |l['’])?(?:thèses?|argument(?:s|ation)|prétentions|moyens? de cassation"
    "|(?:positions?|moyens|conclusions) des parties|énoncé du moyen)",
    reasoning_heading="(?:sur )?(?:les? |la |l['’])?(?:questions? préjudicielles?|appréciation|discussion"
    "|en droit|examen|motifs|motivation|(?:décision|réponse) de la cour|recevabilité|fond|dépens)",
    ruling_heading="dispositif$",
    party=r"requérante?s?|demande(?:ur|resse)s?|défende(?:ur|resse)s?|appelante?s?|intimée?s?|parties?"
    "|gouvernements?|commission|conseil des ministres",
    referring_court="(?:juridiction|juge) (?:de renvoi|a quo)|cette juridiction",
    argues="soutien(?:nen)?t|f(?:ai|on)t valoir|allèguen?t?|prétend(?:ent)?|estimen?t?|considèren?t?"
    "|affirmen?t?|reprochen?t?|contesten?t?|(?:se )?demanden?t?|s['’]interroge|relève|expose|doute"
    "|poser [^.]{0,30}questions?",
    according_to="selon|d['’]après|de l['’]avis d[eu]",
    goes_on=r"(?:(?:elle|il)s? (?:ajout|soutien|estim|précis|affirm)\w+|selon (?:elles?|lui|eux))",
    court_speaks="la cour (?:a jugé|constate|considère|estime|relève|rappelle)|contrairement à"
    "|il (?:convient|y a lieu) de|ne (?:peut|saurait) être (?:accueilli|retenu|suivi)e?|ainsi que l['’e]",
    law_reads="dispose(?:nt)?|prévoi(?:en)?t|énonce(?:nt)?|libellée?s?",
)

_DUTCH = ProvisionWords(
    annex="bijlagen?",
    schedule="",
    exhibit="",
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

_GERMAN = ProvisionWords(
    annex="anh(?:angs?|ängen?)|anlagen?",
    schedule="",
    exhibit="",
    appendix="",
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
    ordinal_ending="",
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
    "|rüg(?:t|en)|(?:ist|sind) der (?:ansicht|auffassung)|beantrag(?:t|en)"
    "|möchte|fragt|zweifelt|folgende fragen?",
    according_to="nach (?:ansicht|auffassung|meinung) de[rs]",
    goes_on=r"(?:(?:sie|er|es) (?:meint|behauptet|trägt|macht)"
    "|(?:ihrer|seiner) (?:ansicht|auffassung) nach)",
    court_speaks="entgegen der|zu (?:un)?recht|ohne erfolg"
    "|ist (?:festzustellen|darauf hinzuweisen|zu antworten)|der (?:senat|gerichtshof) hat",
    law_reads="bestimm(?:t|en)|laute[tn]|heißt es|sieht [^.]{0,40}vor",
)

WORDS = {"en": _ENGLISH, "fr": _FRENCH, "nl": _DUTCH, "de": _GERMAN}
