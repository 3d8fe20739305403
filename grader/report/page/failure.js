// The dialog that shows one run of a solution, or why it had none.

const dialog = byId("failure");
const LEFT_OUT = "Left out to keep this page small. Grade this solution alone to see it.";

function showText(id, text) {
    byId(id).textContent = text;
    byId(id).hidden = !text;
}

// The lines around the first difference, with their numbers.
function showSpot(box, title, className, [line, column, before, marked, after]) {
    const section = add(box, "section", "", className);
    add(section, "h3", `${title} \u00b7 line ${number(line)}, column ${number(column)}`, "label");
    const pre = add(section, "pre");
    const lines = before.split("\n");
    line -= lines.length - 1;
    const startLine = text => {
        add(pre, "span", line++, "line-number");
        pre.append(text);
    };
    lines.forEach((text, index) => startLine(index + 1 < lines.length ? text + "\n" : text));
    // Only its first byte can be a line break, after which the rest is on the next line.
    const breaks = marked.startsWith("\n");
    add(pre, "mark", breaks ? "(end of line)" : marked || "(end)");
    if (breaks) after = marked + after;
    const [rest, ...others] = after.replace(/\n$/, "").split("\n");
    pre.append(rest);
    for (const text of others) {
        pre.append("\n");
        startLine(text);
    }
}

function showTexts(run) {
    const box = byId("failure-texts");
    box.replaceChildren();
    const test = report.cases[run?.index];
    const panel = (title, text, className = "") => {
        const section = add(box, "section", "", className);
        add(section, "h3", title, "label");
        const note = text === null ? LEFT_OUT : "Nothing";
        add(section, "pre", text || note, text ? "" : "absent");
    };
    if (run?.verdict === "AC" && run.remarks) panel("The checker says", run.remarks, "wide");
    if (!run || run.verdict === "AC") return;
    panel("Input", test.input);
    // An output of one token needs no pointer.
    const isPlain = ([line, column, , , after]) => line + column === 2 && !after.trim();
    const spots = [run.expected, run.found];
    if (spots.every(spot => spot && !spot.includes(null)) && !spots.every(isPlain)) {
        showSpot(box, "Expected", "expected", run.expected);
        showSpot(box, "Found", "found", run.found);
    } else if (report.isInteractive) {
        panel("The end of the dialogue: < the interactor, > the solution", run.output, "found");
    } else {
        panel("Expected", test.expected, "expected");
        panel("Found", run.output, "found");
    }
    if (run.errors !== "") panel("Standard error", run.errors, "wide");
    const repeated = run.remarks === "" || run.message?.includes(run.remarks?.trim());
    if (!repeated) panel("The checker says", run.remarks, "wide");
}

function showNeighbours(solution, run) {
    const place = solution.failures.indexOf(run);
    const several = place >= 0 && solution.failures.length > 1;
    showText("failure-place", several ? `${place + 1} of ${solution.failures.length}` : "");
    for (const [id, step] of [["failure-back", -1], ["failure-on", 1]]) {
        byId(id).hidden = !several;
        byId(id).onclick = event => {
            openRun(solution, solution.failures.at((place + step) % solution.failures.length));
            // Someone who pressed the button with a key may want to press it again.
            if (event.detail === 0) byId(id).focus();
        };
    }
}

function openRun(solution, run = solution.deciding) {
    const {verdict} = run ?? solution;
    const test = report.cases[run?.index];
    const failed = verdict !== "AC";
    Object.assign(byId("failure-verdict"), {textContent: verdict, className: `badge ${verdict}`});
    showText("failure-path", solution.path);
    const usage = solution.runs.length > 0 && usageOf(run ?? solution);
    const facts = [VERDICTS[verdict], test && `case ${test.name}`, usage, solution.language,
        typeof run?.score === "number" && `case's score ${run.score}`,
        "score" in solution && `total score ${solution.score}`];
    showText("failure-facts", facts.filter(Boolean).join(" \u00b7 "));
    const praise = run ? "Passed this case." : "Passed every case.";
    showText("failure-message", failed ? (run ?? solution).message ?? LEFT_OUT : praise);
    showText("failure-hint", failed && run === solution.deciding ? solution.hint : "");
    showTexts(run);
    showNeighbours(solution, run);

    const widget = byId("failure-widget");
    widget.hidden = !failed || !test?.data;
    if (!dialog.open) dialog.showModal();
    // The body has the focus, and not a button, so that Space is left to the widget.
    const body = byId("failure-body");
    body.focus();
    body.scrollTop = 0;
    for (const mark of body.querySelectorAll("mark")) {
        const pre = mark.parentNode;
        pre.scrollTo(mark.offsetLeft - pre.clientWidth / 2, mark.offsetTop - pre.clientHeight / 2);
    }
    if (widget.hidden) return;
    // The height that the widget can take before the dialog has to scroll.
    widget.style.setProperty("--room", `calc(94vh - ${widget.offsetTop + 16}px)`);
    window[report.mount](widget.firstChild, test.data, run.detail);
}

byId("failure-close").onclick = () => dialog.close();
// Only the backdrop is the dialog's own: its children cover the rest.
dialog.onmousedown = event => {
    if (event.target === dialog) dialog.close();
};
