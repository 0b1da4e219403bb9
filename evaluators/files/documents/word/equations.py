"""A Word equation as one line of text, such as `(rent × days)/365`."""

import re
from xml.etree.ElementTree import Element

from evaluators.files.documents.word.package import value


def equation_text(node: Element) -> str:
    def parts(name: str) -> list[str]:
        return [equation_text(child) for child in node.findall(name)]

    def operand(name: str, sign: str = "") -> str:
        text = "".join(parts(name)).strip()
        return text and sign + (text if re.fullmatch(r"[\w.,]+|\([^()]*\)", text) else f"({text})")

    def sign(path: str, default: str) -> str:
        return default if (own := value(node, path)) is None else own

    match node.tag:
        case "t":
            return node.text or ""
        case "del" | "moveFrom":
            return ""
        case "f":
            return operand("num") + operand("den", "/")
        case "sSup" | "sSub" | "sSubSup":
            return operand("e") + operand("sub", "_") + operand("sup", "^")
        case "limLow" | "limUpp":
            return operand("e") + operand("lim", "_" if node.tag == "limLow" else "^")
        case "rad":
            return operand("deg") + operand("e", "√")
        case "nary":
            return sign("naryPr/chr", "∫") + operand("sub", "_") + operand("sup", "^") + operand("e", " ")
        case "d":
            inner = sign("dPr/sepChr", "|").join(parts("e"))
            return sign("dPr/begChr", "(") + inner + sign("dPr/endChr", ")")
    between = {"func": " ", "mr": ", ", "m": "; ", "eqArr": "; ", "oMathPara": "; "}.get(node.tag, "")
    return between.join(filter(None, map(equation_text, node)))
