"""Compiles one subject's mutants, and checks verdicts that can be worked out on paper."""

import tempfile
import unittest
from pathlib import Path

from .cases import Case, Failure, read_case
from .subject import HERE, Mutant, Subject

INTO_WALL = Case("into-wall", "2\n0\n1\n5 D\n", 2)
ONTO_START_CELL = Case("onto-start-cell", "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n", 4)


class SubjectTest(unittest.TestCase):
    subject: Subject

    @classmethod
    def setUpClass(cls) -> None:
        cache = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cache.cleanup)
        cls.subject = Subject(HERE / "subjects/queue.c", Path(cache.name))

    def deletion_of(self, statement: str) -> Mutant:
        [found] = [mutant for mutant in self.subject.mutants if mutant.guard == 0
                   and (mutant.edit.before, mutant.edit.after) == (statement, "")]
        return found

    def test_a_mutant_is_killed_by_the_first_case_that_shows_it(self) -> None:
        kills = self.subject.kills([INTO_WALL, ONTO_START_CELL])
        self.assertEqual(kills[self.deletion_of("t++")], INTO_WALL)
        self.assertEqual(kills[self.deletion_of("grid[1][1] = 1")], ONTO_START_CELL)

    def test_a_mutant_that_no_case_shows_survives(self) -> None:
        self.assertNotIn(self.deletion_of("grid[1][1] = 1"), self.subject.kills([INTO_WALL]))

    def test_a_case_that_the_unedited_subject_fails_is_an_error(self) -> None:
        with self.assertRaisesRegex(Failure, "mislabelled"):
            self.subject.kills([INTO_WALL, Case("mislabelled", INTO_WALL.text, 3)])

    def test_a_file_that_a_subject_could_not_read_is_an_error(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "1.in")
            path.write_text(INTO_WALL.text.replace("\n", " \r\n"), "utf-8-sig")
            self.assertEqual(read_case(path, 2).text, INTO_WALL.text)
            for unclean in (INTO_WALL.text.lower().encode(), INTO_WALL.text.encode("utf-16")):
                path.write_bytes(unclean)
                with self.assertRaisesRegex(Failure, "check --fix"):
                    read_case(path, 2)
