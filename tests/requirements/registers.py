"""An invented law, and registers on it."""

import csv
import io

from tests.intake.uploads import brought, file

LAW = """# Regulation (EU) 2031/77 on the safety of harbours (Harbour Safety Regulation)

## Article 1 Incidents

1. The carrier shall notify the harbour authority of every spill within 4 hours of its detection.
2. The carrier shall keep a written log of spills for 5 years.
3. The harbour authority shall publish a yearly report on spills.

## Article 2 Cargo

1. The shipper shall not load:
    (a) leaking drums;
    (b) unlabelled chemicals.
2. The shipper shall weigh each container before loading.

## Article 3 Pilots

The carrier shall engage a licensed pilot for vessels entering the inner basin at night.

## Article 4 Penalties

Member States shall notify the Commission of their penalties.
"""
NOTIFY = "The carrier must notify the harbour authority of every spill within 4 hours of its detection."
LOG = "The carrier must keep a written log of spills for 5 years."
PILOT = "The carrier must engage a licensed pilot for vessels entering the inner basin at night."
HEADER = ["Req ID", "Article", "Obligation", "Applies to", "Owner", "Review date"]


def row(id, reference, text, addressee="Carrier"):
    return [id, reference, text, addressee, "Legal", "2027-03-31"]


def table(rows, header=HEADER, name="register.csv"):
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    return file(name, text.getvalue())


def checked(*rows, header=HEADER, law=LAW):
    (report,), refusals = brought(table(rows, header), file("law.md", law))
    assert refusals == []
    return report


def flags(item):
    return {finding.check: finding.suggestion for finding in item.findings if finding.flags}
