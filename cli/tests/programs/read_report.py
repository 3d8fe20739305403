"""Parses a CSV or XML report with Python's own readers, and prints what they found as JSON."""
import csv
import json
import sys
from xml.etree import ElementTree


def describe(element: ElementTree.Element) -> dict[str, object]:
    return {**element.attrib, "tag": element.tag, "text": (element.text or "").strip(),
            "children": [describe(child) for child in element]}


def main(name: str) -> None:
    if name.endswith(".xml"):
        print(json.dumps(describe(ElementTree.parse(name).getroot())))
        return
    with open(name, encoding="utf-8-sig", newline="") as file:
        print(json.dumps(list(csv.DictReader(file, strict=True))))


main(sys.argv[1])
