"""An invented lease, and statements on it that the rules judge backs, flags and leaves unchecked."""

BACKED = [
    "The tenant must pay the rent of EUR 900 within 30 days of the invoice.",
    "The landlord must repair the roof and the gutters at its own cost.",
    "The lease ends on 31 March 2031 unless both parties agree to renew it.",
]
_DEPOSIT = "The tenant must lodge a deposit of EUR 2,700 with the bank before moving in."
_PETS = "No dog or cat may be kept in the flat without the written consent of the landlord."
FLAGGED = _DEPOSIT.replace("2,700", "4,500")
UNCHECKED = "Anyone wanting a dog or cat has to ask for permission first."
SOURCE = "\n\n".join(["# Lease", *BACKED, _DEPOSIT, _PETS])


def summary(*statements, id="lease", between=" "):
    return {"id": id, "summary": between.join(statements), "source": SOURCE}
