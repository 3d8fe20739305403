// The top of the page: the count of each verdict, the cases that fail most, and warnings.

function addButton(parent, className, onclick) {
    return Object.assign(add(parent, "button", "", className), {type: "button", onclick});
}

function filterBy(verdict) {
    view.verdict = view.verdict === verdict ? null : verdict;
    for (const chip of byId("verdicts").children) {
        chip.setAttribute("aria-pressed", chip.value === view.verdict);
    }
    arrange();
}

function drawVerdicts() {
    const count = verdict => report.solutions.filter(each => each.verdict === verdict).length;
    const best = count("AC");
    const outcome = report.groups ? "with full marks" : "accepted";
    const total = `of ${counted(report.solutions.length, "solution")} ${outcome}`;
    byId("terms").textContent = report.terms;
    byId("accepted").textContent = number(best);
    byId("total").textContent = total;
    document.title = `${number(best)} ${total} - ${document.title}`;
    for (const [verdict, meaning] of Object.entries(VERDICTS)) {
        if (count(verdict) === 0) continue;
        add(byId("shares"), "span", "", verdict).style.flexGrow = count(verdict);
        const chip = addButton(byId("verdicts"), verdict, () => filterBy(verdict));
        chip.value = verdict;
        chip.setAttribute("aria-pressed", false);
        add(chip, "i", letterOf(verdict));
        add(chip, "b", number(count(verdict)));
        add(chip, "span", meaning);
    }
}

function drawHardest() {
    const hardest = report.cases.filter(test => test.failures > 0)
        .sort((a, b) => b.failures - a.failures).slice(0, 4);
    const stopped = report.solutions.some(({runs}) => runs.length && runs.length < report.cases.length);
    byId("hardest").hidden = hardest.length === 0;
    byId("hardest-title").textContent = stopped ? "Where most solutions fail first" : "Most failed cases";
    for (const test of hardest) {
        const column = COLUMNS.length + report.cases.indexOf(test);
        const row = addButton(byId("hardest-cases"), "", () => {
            sortBy(column);
            moveTo(1, column).focus();
        });
        row.style.setProperty("--share", test.failures / hardest[0].failures);
        add(row, "span", test.name);
        add(row, "b", number(test.failures));
    }
}

function drawNote(lines, title, className) {
    if (lines.length === 0) return;
    const note = add(byId("notes"), "details", "", className);
    add(note, "summary", title);
    add(note, "pre", lines.join("\n"));
}

drawVerdicts();
drawHardest();
drawNote(report.warnings, counted(report.warnings.length, "warning"), "warnings");
drawNote(report.passedOver, `${counted(report.passedOver.length, "other file")} passed over`, "");
