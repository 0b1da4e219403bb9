"""French."""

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
    stemmer="french",
    stop_words="""
        le la les l un une des de du d au aux à a en et ou que qu qui dont où ce cet cette ces c se s sa son
        ses leur leurs il ils elle elles on y est sont été être était ont avoir par pour sur dans avec comme
        si lui celui celle ceux celles ci ainsi donc lors dès lorsque lorsqu ne n""",
    slight_words="""
        pas non sans peut peuvent doit doivent quelqu certains certaines plusieurs enfin toutefois selon
        cependant notamment également aussi mais estime estimant considère considérant déclaré affirme
        étaient fut sera avait fait personne constate rappelle précise retenu souligne parce afin sorte""",
    synonyms="""
        contrat convention accord; arrêt jugement décision; cour tribunal juridiction; loi législation
        société entreprise; rejeter rejette débouter refuser; annuler casser réformer; recours pourvoi
        payer paiement verser acquitter; violer violation méconnaître méconnaît enfreindre; amende sanction
        indemnité indemnisation; acheter acquérir; résilier résiliation rompre; informer notifier avertir
        conserver garder; détruire effacer supprimer; commencer débuter; augmenter hausse augmentation
        diminuer baisse diminution; autoriser permettre; an ans année""",
    opposites="""
        rejette rejeté rejeter déboute refuse / accueille accueilli accorde accepte casse annule
        confirme / annule casse réforme infirme; condamne / acquitte relaxe; augmente hausse / diminue baisse
        bénéfice / perte; recevable / irrecevable; fondé / infondé; légal licite / illégal illicite
        régulier / irrégulier; octroyé accordé / refusé; viole / respecte""",
    roles="""
        locataire preneur; bailleur propriétaire; acheteur acquéreur client consommateur; employeur
        vendeur fournisseur prestataire professionnel titulaire entrepreneur; emprunteur débiteur
        prêteur créancier banque; travailleur salarié employé; concédant; licencié; assureur; assuré
        responsable_du_traitement; sous-traitant; personne_concernée; déployeur utilisateur; exploitant
        fabricant producteur; importateur; distributeur; transporteur; expéditeur chargeur; destinataire
        partie_réceptrice partie_destinataire destinataire; partie_divulgatrice partie_émettrice
        demandeur demanderesse requérant plaignant appelant; défendeur défenderesse intimé; état_membre
        commission; autorité; soumissionnaire candidat; pouvoir_adjudicateur acheteur; mandant; mandataire""",
    noun_ending="e?s?",
    abbreviations="""
        artt cfr éd mes mm mme mtre parl sess ord cass arr concl av gén proc civ pén jud bull rev trib
        févr avr déc""",
    abbreviations_before_numbers="pas me",
)
_GRAMMAR = Grammar(
    negation=r"""
        pas|jamais|aucune?|aucunement|nul(?:le)?(?= (?:\w+ ){0,3}n[e'’])|nullement|rien|guère|sans|non
        (?:ne |n['’])(?:[\w'’]+ ){1,3}?plus(?! (?:de|d['’]\w+|que|tard))
        (?:ne |n['’])(?:[\w'’]+ ){1,3}?ni
        ne (?:peut|peuvent|saurait|sauraient|pourra|pourront)(?![^.;:,]*\b(?:pas|qu|jamais|aucun|ni\b))""",
    negative_subject="aucune?|nul(?:le)?|rien",
    negation_continued="ne",
    false_negation=r"""
        pas (?:plus|moins) (?:de|d['’]\w+|tard|tôt)|non seulement|ou non|ou pas|non plus
        sans (?:délai|retard|tarder|préjudice|doute)""",
    without="sans|non",
    implied_negation=r"exclu\w*|absen\w+|défaut|exempt\w*|cess\w+",
    prevents=r"(?:empêch|refus)\w*",
    only=r"""
        seule?s?|(?<!non\s)seulement|uniquement|exclusivement
        n(?:e |['’])(?:(?!pas\b)[^\s.;,]+ ){1,8}?qu(?:e|(?=['’]))""",
    must=r"""
        doi(?:t|vent|ve)|dev(?:ra|ront|rait|raient|ait|aient)|faut|incombe|(?:a|ont) (?:pas )?l['’]obligation
        (?:est|sont|sera|seront) (?:\w+ )?(?:tenue?s? (?:de|d(?=['’])|à)|obligée?s?|obligatoires?|requise?s?)
    """,
    may=r"""
        peu(?:t|vent)|pourr(?:a|ont|ait|aient)|pouv(?:ait|aient)|puissen?t?|saurai(?:en)?t
        (?:est|sont) (?:\w+ )?(?:autorisée?s?|permise?s?|habilitée?s?|loisible|facultati(?:f|ve)s?|en droit)
        (?:a|ont|disposen?t?) (?:pas )?(?:le droit|du droit|(?:de )?la faculté)""",
    prohibited="interdite?s?|interdiction|prohibée?s?|s['’]abst(?:ient|iennent|enir)",
    need_not="dispensée?s?",
    lifted_by_negation=r"tenu\w*|oblig\w+|requis\w*",
    weak_modal="devrai(?:en)?t",
    modal_joiner="être",
    duty_in_present_tense=True,
    exception="sauf|à moins (?:que|qu|de|d)|excepté|hormis|à l['’](?:exception|exclusion)",
    condition=r"""
        (?<!même\s)(?<!comme\s)(?:si|s(?=['’]il)|lorsque?|quand|en cas)
        à (?:la )?condition|pour autant|pourvu|sous réserve""",
    subordinator="qui|que?|dont|puisque?",
    conjunction="et",
    disjunction="ou",
    contrast="mais|tandis que|parce que",
    second_clause="tandis que",
    passive=r"(?:être|est|sont|été|sera|seront) (?:\w+ )?\w+(?:é|i|is|it|u)e?s?",
    agent="par",
    direction="à|aux?|par|pour|contre|depuis",
    telling="étaie?n?t|avaie?n?t|elles?|ils?|son|sa|ses|leurs?",
    pointer="ce|cet|cette|ces|ledit|ladite|celui|celle",
    article="les?|la?",
    to_be="est|sont|a été|ont été",
    upper_bound=r"""
        au plus tard|au plus(?! tôt)|(?:au )?maximum|maxima(?:le?s?|ux)|moins d(?:e|(?=['’]))|inférieure?s?
        avant|jusqu['’](?:à|au)|dans (?:les|un délai d(?:e|(?=['’]))|le délai de)|endéans""",
    lower_bound=r"""
        au plus tôt|au moins|(?:au )?minimum|minima(?:le?s?|ux)|plus d(?:e|(?=['’]))|supérieure?s?|après
        au-delà d[eu]|dépass(?:er?|ent|ant)|exc[éè]d(?:er?|ent|ant)""",
    strict_bound=r"""
        moins d(?:e|(?=['’]))|plus d(?:e|(?=['’]))|inférieure?s?|supérieure?s?|dépass\w+|exc[éè]d\w+
        au-delà""",
    lateness="tard|tôt",
    beforehand="avant|à l['’]avance",
    bound_negation="""
        (?:pas|ne peu(?:t|vent)(?: pas)?)(?: être)? (?=plus d|moins d|(?:inf|sup)ér|dépass|exc[éè]d)""",
)
_FIGURES = Figures(
    decimal_comma=True,
    months="""
        janvier janv; février fevrier févr; mars; avril avr; mai; juin; juillet juil; août aout; septembre
        octobre; novembre; décembre decembre déc""",
    day_ending="er|e",
    one="une?|par|chaque|tous les",
    units={
        "business day": "jours? (?:ouvrables?|ouvrés?)",
        "business hour": "heures? (?:ouvrables?|ouvrées?)",
        "day": "jours?(?: (?:calendriers?|calendaires?|civils?|francs?))?",
        "second": "secondes",
        "minute": "minutes?",
        "hour": "heures?",
        "week": "semaines?",
        "month": "mois",
        "quarter": "trimestres?",
        "year": "ans?|années?",
        "percent": r"pour\s?cent",
        "basis point": "points? de base",
        "EUR": "(?:d['’])?euros?",
        "USD": "(?:de )?dollars?",
        "km": "kilomètres?",
        "m": "mètres?",
        "°C": "degrés?(?: celsius)?",
    },
    fractions={"0.5": "demie?"},
    half="moitié",
    scales={3: "milliers", 6: "millions?", 9: "milliards?"},
    frequencies={
        (6, "month"): r"semestr\w+",
        (1, "year"): r"annuel\w*",
        (3, "month"): r"trimestriel\w*",
        (1, "month"): r"mensuel\w*",
        (1, "week"): r"hebdomadaire\w*",
        (1, "day"): r"quotidien\w*",
    },
    vague_number="(?:millier|million|milliard)s",
    minus=r"(?<!au\s)(?<!du\s)moins",
    roughly="environ|près de|presque|quelque|plus de",
    through="à",
    reference="paragraphes?|alinéa|n°",
)
_DOCUMENTS = Documents(
    parts={
        "article": r"articles?|artt?s?\b\.?",
        "chapter": "chapitre",
        "title": "titre",
        "annex": "annexes?",
        "recital": "considérants?",
        "paragraph": r"paragraphe|al\.|alin[ée]a",
        "table": "tableau",
        "image": "graphique",
    },
    see="voir",
    of="de",
    summary="r[ée]sum[ée]|synth[èe]se",
    summary_request=r"""
        r[ée]sum\w+|synth[èe]s\w*|rédige\w*|fai[st]\w*|court\w?(?= résumé)|suivante?|texte|rapport|décision
        arrêt|\w+ (?:mots|phrases)""",
    definition="on entend par|s['’]entend|signifie(?! que)|est définie? comme",
    vague="appropriée?s?|adéquate?s?|raisonnables?|régulièrement|en temps utile|si possible",
    occasion=r"lorsqu\w*|si|avant|après",
    attributes={"documentation_type": r"(?:\w+ )?rapports?"},
)
_STATEMENTS = Statements(
    chat=r"""
        (?:bien sûr|certainement|avec plaisir|absolument)\W*$|n['’]hésitez pas|j['’]espère|dites-moi
        (?:souhaitez|voulez)-vous[^?]*\?|si vous\b[^.]{0,100}\b(?:je peux|n['’]hésitez)
        (?:bien )?cordialement
        ceci ne constitue pas un (?:avis|conseil) juridique""",
    announcement="voici|(?:vous trouverez )?ci-dessous",
    length="mots?|phrases?",
    advice=r"""
        (?:nous|je) (?:vous )?(?:recommand|conseill|sugg[éè]r)\w+|à (?:notre|mon) (?:avis|sens)
        selon (?:nous|moi)|(?:notre|ma) recommandation|recommandations?\s?:
        il (?:est|serait) (?:conseillé|prudent)""",
    apology=r"(?:je suis )?désolée?,?(?: mais)?|malheureusement,?",
    refusal=r"""
        je (?:ne (?:peux|sais|suis pas en mesure|dispose)|n['’]ai pas)""",
    memo_field="à|de|pour|cc|objet|concerne|date|destinataire",
    framing="""
        principaux principales principal principale clés clé essentiels essentielles suivants suivantes
        suit voici points point règle règles principe retenue dispositions faits résumé synthèse aperçu
        bref éléments obligations exigences document texte prévoit""",
    connectives="également aussi outre toutefois cependant enfin ainsi donc",
    boilerplate="""
        présent présente contrat convention règlement directive loi visé visée visés visées conformément
        article paragraphe""",
    filler=r"""
        (?:selon|d['’]après) le (?:document|texte|contrat)
        en ce qui concerne|concernant|relati(?:fs?|ves?) (?:à|aux?)|conformément (?:à|aux?)|en vertu d[eu]
        au sens d[eu]|au moyen d[eu]|sur la base d[eu]|afin de|une (?:période|durée) de
        (?:visé|prévu)e?s? (?:à|aux?)|notamment""",
    equivalents="""
        informer informe notifier notifie avertir avertit; conserver conserve garder garde
        payer paie verser verse; commencer commence débuter débute; contrat convention
        effacer efface supprimer supprime; manière façon; démontrer démontre prouver prouve
        fournir fournit communiquer communique""",
    subject_to="sous réserve|sans préjudice|nonobstant|dérogation",
    under="selon|d['’]après|en vertu d[eu]|conformément (?:à|au)|aux termes d[eu]|en application d[eu]|à|au",
    before_reference="l['’]|le|la|les",
    provides="(?:prévoit|dispose|précise|énonce|stipule)(?: que)?",
)
_JUDGMENTS = Judgments(
    party=r"""
        parties? \w+|requérante?s?|demande(?:urs?|resses?)|défende(?:urs?|resses?)|appelante?s?|intimée?s?
        prévenue?s?|plaignante?s?|employeur|travailleu(?:r|se)|conseil des ministres|gouvernement|moyen
        branche|société|monsieur|madame|srl|sprl|asbl""",
    argues=r"""
        soutien(?:nen)?t|soutenai(?:en)?t|(?:fait|font|faisait) (?:\w+ )?(?:valoir|grief)|allègu(?:e|ent)
        prétend(?:ent)?|reproch(?:e|ent)|plaid(?:e|ent)|object(?:e|ent)|rétorqu(?:e|ent)""",
    party_says=r"""
        (?:estim|affirm|invoqu|expos|ajout|contest|répliqu|critiqu)(?:e|ent)|considèrent|répond(?:ent)?
        demand(?:e|ent) (?:que|à)|(?:est|sont) (?:pris|d'avis)""",
    according_to="(?:selon|d'après|à l'estime d[eu])(?: l[ea]s?| l')?",
    attribution=r"""
        \bselon (?:elles?|lui|eux)\b|\bvotre cour\b|^\W*selon (?:[b-df-xz][.,\s]|[a-z][.\s]+[a-z]\b)
        \b(?:dans (?:ses|sa|son|leurs?)|en termes de) (?:derni\w+ )?(?:conclusions|requête|mémoire)\b""",
    continuation="(?:Elles?|Ils?) (?:ajout|préci|en dédui)",
    court="la cour|le tribunal|le conseil d'état|la chambre(?: contentieuse)?",
    finds="constate|regrette|considère|estime|relève|rappelle|observe|juge|conclut|ne (?:peut|partage|suit)",
    court_speaks=r"""
        manque en (?:droit|fait)|ne peut (?:dès lors )?être (?:accueilli|suivi|retenu|admis)
        \b(?:moyen|grief|branche)\b[^.]{0,40} (?:est|n'est pas) (?:fondée?|irrecevable|sérieux)
        contrairement à ce qu\w*.{0,12}(?:souti|affirm|prétend)
        \b(?:c'est|soutient) (?:à tort|à juste titre|en vain)""",
    rebuttal="or|toutefois|cependant|il s'ensuit|il en résulte",
    pleading_heading=r"""
        (?:les? )?(?:\w+ )?moyens? (?:unique )?de cassation|(?:pourvoi|requête) en cassation
        (?:les )?griefs\b""",
    deciding_court="cjue|cour de justice|la (?-i:Cour)(?! (?:d['’]appel|du|suprême|administrative|fédérale))",
    asked=r"demand\w+|questions?|interrog\w+|saisie?|renvoi|devant|préjudiciel\w*",
    decided="(?:jugé|constaté|décidé|conclu|estimé|considéré|motif),?(?: [^.]{0,60})? (?:que|qu)",
    positions_heading=r"""
        (?:les? |la |l')?(?:thèses?|positions?|arguments?|argumentation|prétentions|points? de vue)
        (?:les )?(?:demandes|moyens) (?:des|de la|du)|(?:l')?exposé du moyen""",
    reasoning_heading=r"""
        appréciation|examen|discussion|motivation de la cour|par ces motifs
        (?:décision|position) (?:de la|du) (?:cour|tribunal|conseil d'état|chambre)""",
    pleading_subheading="requête|mémoire|ordre",
    preamble=r"Vu\b",
    operative="p(?:a|ou)r ces motifs|(?:la cour,? )?dit pour droit",
    operative_heading="dispositif",
    pleaded="plaise|soussignée?",
    signed="ainsi (?:jugé|prononcé|fait)",
    someone_else=r"""
        all[éè]g|invoqu|soutien|souten|prétend|reproch|sollicit|demand(?:ait|aient|ent|é)\b|ayant\b
        avai(?:en)?t\b|premier juge|première instance""",
    rulings=(
        ("casse annule réforme infirme accueille suspend", "rejette rejetée confirme déboute"),
        ("recevable recevables", "irrecevable irrecevables"),
        ("condamne", "acquitte"),
    ),
    courts={
        "cassation": r"\bcass",
        "constitutional": r"constitution|arbitrage|\bc\.\s?const|\bc\.c\.",
        "council of state": r"conseil d.[ée]tat|\bc\.e\.",
        "court of justice": r"cour de justice|\bc\.?j\.?[uc]\.?e\b",
        "human rights": r"droits de l.homme|\bc\.?e\.?d\.?h\b|cour eur",
        "labour appeals": r"cour du travail|\bc\.\s?trav",
        "labour": r"tribunal du travail|\btrib\.\s?trav",
    },
    generic_court_words="cour belgique chambre division",
    unnamed_court=r"""
        \b(?:votre|cette|la) cour\b(?! (?:d\W|du\s|de\s|const|eur))|premier juge
        \b(?:arrêt|jugement|ordonnance) (?:\w+ )?(?:attaquée?|entrepris|a quo)""",
    act_dated="(?:loi|décret|arrêté(?: royal)?) du",
    case_label=r"r\.?g|r(?=\.\s)|rep|aff|affaire|arr[eê]t|avis|recommandation|circulaire|n",
    number_label=r"n\s?[°ºo]|numéro",
    first=r"premier\b",
    paragraphs="alinéas|paragraphes|points",
)
_NUMBERING = Numbering(
    annex="annexes?",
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
_CITING = Citing(
    signal=r"""
        (?:voir|voy\.|v\.)(?: aussi| également| notamment)?|cf\.?|comp\.|en ce sens|par analogie
        ce(?:la|ci) (?:résulte|découle|ressort)""",
    earlier=r"précitée?s?|préc\.|susmentionnée?|susvisée?",
    decision=r"arrêts?|affaires?(?: jointes)?|aff\.|décision|ordonnance|jugement|requête|req\.",
    court=r"""
        cjue|cjce|cedh|cour(?: de justice| de cassation)?|cass\.|grande chambre|gde ch\.|conseil d['’]état""",
    opinion=r"concl(?:usions|\.) (?:de l['’])?(?:avocate? générale?|ag)",
    filler=r"jurisprudence citée|l['’]|le|la|les|du|des?|dans|et|aux?|son|ainsi que|n°|e\.\s?a\.|spéc\.",
    versus=r"c\.|c/|contre",
    legal_form="sa|sas|sarl|sprl|srl|asbl|autres",
    point=r"pts?\.?",
    following=r"et s(?:uivants|uiv\.|\.)",
    together="(?:lu )?(?:en combinaison|conjointement|combiné) (?:avec|à)",
    same="(?:(?:ce|cette|le|la|du) )?même|ce|cet|cette|(?:le|la|du)dite?|le|la|du|l['’]",
    regulation=r"règlements?|règl\.",
    directive="directives?",
    other_act="loi|code|convention|traité|charte|décret|contrat|accord",
    act_name=r"""
        (?i:directive|règlement|loi) (?:sur|relati\w+ (?:à|aux?)) (?:l['’]|l[ae]s? )?\w+(?: \w+(?=[,.;)]))?
        (?:[Dd]irective|[Rr]èglement|[Ll]oi) (?:[«“"]\s?[^«»“”"\n]{3,60}[»”"]|[A-Z][\w-]+)
        [Cc]ode (?:d[eu] (?:la )?(?:procédure )?)?[\w-]+|[Ll]oi (?:n°\s?[\d-]+|du \d\w* \w+ \d{4})""",
    subject="relati(?:f|ve)|concernant|sur|portant",
    hereinafter="ci-après|l[ea]|l['’]",
    holds=r"""
        jug[eé]|décid[eé]|dit pour droit|conclut?|admet|admis|confirm[eé]|estim[eé]|considère|considéré
        retient|retenu|selon|pour(?= la cour)|d['’]après""",
    pleads="soutient|fait valoir|en faisant valoir|en dédui(?:t|sent)",
    states_that=r"(?:prévoit|dispose|précise|énonce|stipule|exige|impose|ajoute) (?:que|qu['’])",
    given_sources="(?:le|du) contexte (?:fourni|donné)|[ld]es (?:documents|extraits|sources) fournie?s",
    based_on="d['’]après|selon|sur la base|à partir",
    advice_heading="recommandations?|préconisations?|prochaines étapes",
    advises="devrai(?:en)?t|convient|vous|votre|vos",
    ours="nous|notre|nos|je|(?:le|votre) client",
    short_names={
        "2016/679": "rgpd|règlement général sur la protection des données",
        "2024/1689": "ria|règlement (?:sur l['’])?(?:ia|intelligence artificielle)",
        "2022/2065": "rsn|règlement sur les services numériques",
        "2022/1925": "règlement sur les marchés numériques",
        "2023/2854": "règlement sur les données",
        "2002/58": "directive e-?privacy",
        "2019/790": "directive damun",
        "2019/1937": "directive (?:sur les )?lanceurs d['’]alerte",
        "2008/593": "règlement rome i",
        "2007/864": "règlement rome ii",
        "2012/1215": "(?:règlement )?bruxelles i bis",
        "charter": "(?-i:Charte)(?: des droits fondamentaux)?",
        "tfeu": "tfue",
        "echr": "convention européenne des droits de l['’]homme",
    },
)
_REGISTERS = Registers(
    headers={
        "requirement": "obligation; obligations; exigence; exigences; libellé; énoncé",
        "quote": "citation; extrait; texte légal; texte de loi; texte réglementaire; texte source",
        "id": "id; réf; référence; n°; no; numéro; identifiant",
        "type": "type; type d'obligation; nature",
        "place": "article; articles; disposition; base légale; référence légale; fondement",
        "act": "loi; règlement; réglementation; législation; texte applicable",
        "addressee": """
            s'applique à; applicable à; destinataire; destinataires; assujetti; débiteur; acteur; rôle""",
        "legal_value": "délai; délai légal; seuil; durée de conservation",
        "bookkeeping": """
            responsable; propriétaire; statut; état; priorité; revue; révision; échéance; commentaire
            commentaires; remarques; service; date de revue; date de révision""",
    },
    act="loi|règlement|directive|code|décret|arrêté|ordonnance|politique|norme|convention",
    addressees="""
        comité juridiction agence bureau conseil parlement organisme délégué mandataire représentant
        établissement détenteur plateforme émetteur autorité commission""",
    states="état_membre",
    protected="travailleur salarié consommateur personne_concernée",
    anyone="opérateur personne entité partie entreprise organisation société",
    determiners="""
        le la l les un une chaque tout toute tous toutes aucun aucune
        ce cet cette ces son sa ses leur leurs""",
    passes_on=r"veill\w+|exig\w+|prévoi\w+|interdi\w+|mesures|en sorte",
)
LANGUAGE = Language(
    code="fr",
    names="fr fra fre french français francais frans französisch",
    vocabulary=_VOCABULARY,
    grammar=_GRAMMAR,
    figures=_FIGURES,
    documents=_DOCUMENTS,
    statements=_STATEMENTS,
    judgments=_JUDGMENTS,
    numbering=_NUMBERING,
    citing=_CITING,
    registers=_REGISTERS,
    title="French",
    ocr="fra",
)
