"""Rewrites a subject as one C program that holds all of its edits, chosen at run time."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from . import edits

# Loop iterations. The slowest subject needs about two million on the heaviest game.
MAX_STEPS = 2_500_000

DECLARATOR = re.compile(r"(\w+)((?:\[\d+\])*) = (\{.*?\}|-?\d+)")


@dataclass(frozen=True)
class Edit:
    site: int
    line: int
    before: str
    after: str
    in_declaration: bool


class Schemata:
    """A site is an expression of the subject; ON(site) is true when its edit should be made."""

    def __init__(self, source: str) -> None:
        self.edits: list[Edit] = []
        self._sites = 0
        self._line = 0
        self._declaring = False
        self._peers: edits.Peers = {}
        self._arrays: set[str] = set()
        lines = source.splitlines()
        start = lines.index("int solve(void) {") + 1
        body = ""
        for self._line, text in enumerate(lines[start:-1], start + 1):
            self._declaring = text.strip().startswith("int ")
            body += self._statement(text.strip()) + "\n"
        body += "crash();\n}\n"  # for a mutant that ends without an answer
        opening = f"(void) {{\nint steps = {MAX_STEPS};\n"
        self.program = (
            '#include "harness.h"\n'
            f'_Static_assert({self._sites} <= most_sites, "too many sites");\n'
            "#define STEP (--steps < 0 ? crash() : (void)0)\n"
            "#define ON(site) __builtin_expect(live_site == site, 0)\n"
            f"int solve{opening}{body}"
            "#undef ON\n#define ON(site) (reached[site] |= holding, 0)\n"
            f"int solve_traced{opening}{body}"
        )

    def _statement(self, text: str) -> str:
        if text in ("", "{", "}", "break;", "} else {"):
            return text
        if self._declaring:
            return self._declaration(text)
        if text.startswith("observe("):
            return self._checked(text)
        if match := re.fullmatch(r"for \((.*); (.*); (.*)\) \{", text):
            first = self._site(match[1], edits.statement_edits)
            test = self._site(match[2], edits.condition_edits)
            return f"for ({first}; STEP, {test}; {self._site(match[3], edits.statement_edits)}) {{"
        if match := re.fullmatch(r"(while|if|\} else if) \((.*)\) (\{|[a-z].*;)", text):
            step = "STEP, " if match[1] == "while" else ""
            test = self._site(match[2], edits.condition_edits)
            return f"{match[1]} ({step}{test}) {self._statement(match[3])}"
        if match := re.fullmatch(r"return (.*);", text):
            return f"return {self._site(match[1], edits.value_edits)};"
        return self._site(text.removesuffix(";"), edits.statement_edits) + ";"

    def _declaration(self, text: str) -> str:
        declarators = DECLARATOR.findall(text)
        names = [name for name, _, _ in declarators]
        code = ""
        for name, bounds, value in declarators:
            self._peers[name] = [other for other in names if other != name]
            for axis, size in enumerate(re.findall(r"\d+", bounds)):
                self._arrays.add(name)
                limit = self._site(size, edits.size_edits, f"size {axis + 1} of {name}: ")
                code += f"const int {name}_size{axis} = {limit};\n"
            if value != "{0}":
                items = value.strip("{}").split(", ")
                labels = [f"{name}[{i}] = " if bounds else f"{name} = " for i in range(len(items))]
                sites = [self._site(v, edits.value_edits, at) for v, at in zip(items, labels)]
                value = "{" + ", ".join(sites) + "}"
            code += f"int {name}{bounds} = {value};\n"
        return code

    def _site(self, code: str, variants: Callable[[str, edits.Peers], Iterable[str]],
              label: str = "") -> str:
        site = self._sites
        self._sites += 1
        choice = ""
        for variant in dict.fromkeys(variants(code, self._peers)):
            choice += f"edit == {len(self.edits)} ? ({self._checked(variant or '0')}) : "
            self.edits.append(Edit(site, self._line, label + code, variant, self._declaring))
        return f"(ON({site}) ? ({choice}0) : ({self._checked(code)}))"

    def _checked(self, code: str) -> str:
        """Makes an index out of bounds a crash, so that no verdict depends on memory layout."""
        tokens = []
        open_indexes = []
        array, axis = "", 0
        for token in edits.TOKEN.findall(code):
            if token in self._arrays:
                array, axis = token, 0
            elif token == "[":
                open_indexes.append((array, axis + 1))
                token = f"[checked({array}_size{axis},"
            elif token == "]":
                array, axis = open_indexes.pop()
                token = ")]"
            tokens.append(token)
        return " ".join(tokens)
