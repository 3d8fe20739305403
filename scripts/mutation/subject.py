"""Chooses the mutants of a subject, compiles it and finds the case that kills each."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from .cases import Case, Failure, run
from .schemata import Edit, Schemata

HERE = Path(__file__).parent
GUARDS = re.findall(r'GUARD\("(.*?)"', (HERE / "guards.h").read_text())

# Each edit is tried under this many of the guards, which keeps a run short.
GUARDS_PER_EDIT = 4


@dataclass(frozen=True)
class Mutant:
    subject: str
    number: int
    edit: Edit
    guard: int  # 0 for a plain mutant


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def guards_for(subject: str, number: int, edit: Edit) -> list[int]:
    if edit.in_declaration:
        return [0]
    shuffled = sorted(range(1, len(GUARDS)), key=lambda g: digest(f"{subject} {number} {g}"))
    return [0, *shuffled[:GUARDS_PER_EDIT]]


class Subject:
    def __init__(self, source: Path, cache: Path) -> None:
        schemata = Schemata(source.read_text())
        self.mutants = [Mutant(source.name, number, edit, guard)
                        for number, edit in enumerate(schemata.edits)
                        for guard in guards_for(source.name, number, edit)]
        harness = "".join(path.read_text() for path in sorted(HERE.glob("*.[ch]")))
        self._binary = cache / f"{source.stem}-{digest(schemata.program + harness)}"
        if not self._binary.exists():
            partial = f"{self._binary}.{os.getpid()}"
            run(["cc", "-O2", "-fwrapv", f"-I{HERE}", "-o", partial, str(HERE / "harness.c"),
                 "-xc", "-"], schemata.program)
            os.replace(partial, self._binary)

    def kills(self, cases: list[Case]) -> dict[Mutant, Case]:
        """The first case that each mutant fails. Verdicts are cached by all they depend on."""
        rows = [[len(cases)]]
        rows += [[case.answer, len(case.text.split()), *case.tokens()] for case in cases]
        rows += [[mutant.edit.site, mutant.number, mutant.guard] for mutant in self.mutants]
        request = "".join(" ".join(map(str, row)) + "\n" for row in rows)
        verdicts = Path(f"{self._binary}-{digest(request)}.txt")
        if not verdicts.exists():
            try:
                output = run([str(self._binary)], request)
            except Failure as failure:
                if match := re.search(r"case (\d+)$", str(failure)):
                    raise Failure(f"{failure}, {cases[int(match[1])].name}") from failure
                raise
            partial = Path(f"{verdicts}.{os.getpid()}")
            partial.write_text(output)
            partial.replace(verdicts)
        firsts = map(int, verdicts.read_text().split())
        return {m: cases[i] for m, i in zip(self.mutants, firsts, strict=True) if i >= 0}
