"""Words that mean about the same in legal prose, words that mean the opposite, and words that say little."""

import re
from collections import defaultdict
from functools import cache

from evaluators.text.words import stem, stems

# Groups are set apart by semicolons or lines.
_ALIKE = {
    "en": """
        agreement contract; clause provision; term duration period; obligation duty undertaking
        terminate expire expiry end cancel cessation; survive continue remain outlast
        destroy delete erase; return surrender redeliver; retain keep preserve store maintain
        copy reproduce reproduction duplicate; disclose disclosure share reveal divulge communicate convey
        notify notice notification advise; give provide furnish supply deliver send submit
        acquire obtain receive get; use utilize utilise exploit; create make produce; develop devise
        employee staff personnel worker; consultant advisor adviser counsel; representative agent
        lawyer attorney counsel; company firm corporation business; buyer purchaser; seller vendor
        tenant lessee; landlord lessor; claimant plaintiff applicant; defendant respondent
        oral orally verbal verbally; identify mark designate label; grant confer; right license licence
        solicit entice induce recruit; engineer decompile disassemble; buy purchase; pay payment remit
        require compel oblige; law legal statute legislation; judicial court tribunal; regulation rule
        judgment ruling decision; fine penalty; damages compensation; breach violate violation infringe
        dismiss reject refuse deny; annul quash overturn; uphold confirm affirm
        allow permit authorise authorize
        consent approval permission; begin start commence; finish complete; help assist; show demonstrate
        increase rise rose grow grew; decrease fall fell drop decline; annual annually yearly; prior before
        negotiate discussion; fact existence; die death dead; child children; woman women; man men
        pay paid; hold held; find found; give gave given; take took taken; make made; sell sold; buy bought
        keep kept; send sent; win won; lose lost; leave left; write wrote written; begin began; bring brought
    """,
    "fr": """
        contrat convention accord; arrêt jugement décision; cour tribunal juridiction; loi législation
        demandeur demanderesse requérant requérante plaignant; défendeur défenderesse; société entreprise
        rejeter rejette débouter refuser; annuler casser réformer; payer paiement verser acquitter
        violer violation méconnaître méconnaît enfreindre; amende sanction; indemnité indemnisation
        locataire preneur; bailleur propriétaire; travailleur salarié employé; acheter acquérir
        recours pourvoi
        résilier résiliation rompre; informer notifier avertir; conserver garder; détruire effacer supprimer
        commencer débuter; augmenter hausse augmentation; diminuer baisse diminution; autoriser permettre
        mort mourir décès décédé tué; an ans année; habiter vivre résider; diriger dirigeant chef
    """,
    "nl": """
        overeenkomst contract; arrest vonnis beslissing uitspraak; hof rechtbank rechter; wet wetgeving
        eiser eiseres verzoeker verzoekster aanvrager klager; verweerder verweerster gedaagde
        vennootschap onderneming bedrijf; verwerpen verworpen afwijzen afgewezen weigeren; boete geldboete
        vernietigen hervormen; betalen betaling voldoen; schenden schending miskennen inbreuk overtreding
        werknemer personeel medewerker; opzeggen beëindigen; melden meedelen informeren; bewaren bijhouden
        wissen verwijderen schrappen; beginnen starten aanvangen; stijgen toenemen; dalen afnemen
        toestaan toelaten; kopen aankopen; kind kinderen jongen meisje; vrouw dame; man kerel; rennen lopen
    """,
}
# Each line has two sides. A word stands against every word on the other side.
_OPPOSED = {
    "en": """
        dismissed rejected refused denied / allowed granted upheld accepted approved
        quashed annulled overturned / upheld confirmed affirmed dismissed
        convicted guilty / acquitted innocent; won win / lost lose; before / after; above / below
        increased rose rise grew higher / decreased fell fall dropped declined lower reduced
        profit / loss; maximum / minimum; included / excluded; more / less fewer; earlier / later
        admissible / inadmissible; founded / unfounded; lawful legal / unlawful illegal; valid / invalid void
        tenant lessee / landlord lessor; buyer purchaser / seller vendor
        borrower / lender; debtor / creditor
        claimant plaintiff appellant applicant / defendant respondent
    """,
    "fr": """
        rejette rejeté rejeter déboute refuse / accueille accueilli accorde accepte adopté casse annule
        confirme / annule casse réforme infirme; condamne / acquitte relaxe; avant / après; gagné / perdu
        augmente hausse supérieur / diminue baisse inférieur; bénéfice / perte; maximum / minimum
        recevable / irrecevable; fondé / infondé; légal licite / illégal illicite; régulier / irrégulier
        demandeur demanderesse / défendeur défenderesse; locataire preneur / bailleur
        acheteur / vendeur; octroyé accordé / refusé; maintenu / levé
    """,
    "nl": """
        verwerpt verworpen afgewezen weigert / toegewezen ingewilligd aanvaardt vernietigt vernietigd
        bevestigt bevestigd / vernietigt vernietigd hervormt; veroordeeld veroordeelt / vrijgesproken
        stijgt steeg gestegen hoger / daalt daalde gedaald lager; winst / verlies; maximaal / minimaal
        ontvankelijk / onontvankelijk; gegrond / ongegrond; wettig / onwettig; geldig / ongeldig nietig
        terecht / onterecht onrechte; meer / minder; eiser eiseres / verweerder verweerster
        huurder / verhuurder; werkgever / werknemer; koper / verkoper
    """,
}
# They join sentences, report speech or stand for anyone, so a source need not have them.
_SLIGHT = {
    "en": """
        some someone something every certain may can could must should not no without other another about
        article passage summary text according additionally however furthermore moreover despite while
        although overall finally meanwhile including include both several various many case when where because
        said says states stated notes noted
        mentions discusses describes highlights explains reports emphasizes
        him them we our you your i person people circumstances even through due how what well
        during previously currently recently significant potential ongoing ultimately still since among over
        expresses suggests cites occurs involves situation individual th
    """,
    "fr": """
        ne n pas non sans peut peuvent doit doivent quelqu certains certaines plusieurs enfin toutefois selon
        cependant notamment également aussi mais estime estimant considère considérant déclaré affirme
        était étaient fut sera avait fait personne gens
        constate rappelle précise retenu souligne parce afin sorte
    """,
    "nl": """
        niet geen zonder mag mogen moet moeten kan kunnen dient iemand iets persoon personen mensen sommige
        enkele paar verschillende echter bovendien volgens maar zodat stelt oordeelt bezig terwijl
        benadrukt dergelijke omdat doch wegens onder
    """,
}
# One role under the names that contracts give it.
ROLES = (
    re.compile(r"\b(?:receiving\s+part(?:y|ies)|recipients?|receivers?|disclosees?)\b", re.IGNORECASE),
    re.compile(r"\b(?:(?:disclosing|providing)\s+part(?:y|ies)|disclos[eo]rs?)\b", re.IGNORECASE),
)


def terms(text: str, language: str) -> list[str]:
    """The stems that a text is matched by, in order."""
    slight = _slight(language)
    for role in ROLES:
        text = role.sub("party", text)
    return [term for term in stems(text, language) if term not in slight]


@cache
def synonyms(language: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for group in _groups(_ALIKE, language):
        members = _stemmed(group, language)
        for member in members:
            found[member] |= members - {member}
    return dict(found)


@cache
def opposites(language: str) -> list[tuple[set[str], set[str]]]:
    """Each pair of sides, both ways round."""
    sides = [[_stemmed(side, language) for side in group.split("/")] for group in _groups(_OPPOSED, language)]
    return [pair for one, other in sides for pair in ((one, other), (other, one))]


@cache
def _slight(language: str) -> set[str]:
    return _stemmed(_SLIGHT.get(language, ""), language)


def _groups(table: dict[str, str], language: str) -> list[str]:
    return [group for group in re.split(r"[;\n]", table.get(language, "")) if group.strip()]


def _stemmed(listed: str, language: str) -> set[str]:
    return {stem(word, language) for word in listed.split()}
