"""Words, sentences and figures of a text. Offsets always point into the original text."""
