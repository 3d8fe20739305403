// The report's data, and what every part of the page uses. Users' text is only ever textContent.

const VERDICTS = {
    AC: "accepted",
    PAC: "less than full marks",
    WA: "wrong answer",
    TLE: "time limit",
    MLE: "memory limit",
    OLE: "output limit",
    RTE: "run-time error",
    CE: "compile error",
    JE: "judge error",
};

const byId = id => document.getElementById(id);

function add(parent, tag, textContent = "", className = "") {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = textContent;
    if (className) element.className = className;
    return element;
}

const number = value => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const inMs = microseconds => (microseconds / 1000).toFixed(microseconds < 9950 ? 1 : 0);
const inMib = kib => (kib / 1024).toFixed(1);
const usageOf = run => `${inMs(run.time)} ms, ${inMib(run.memory)} MiB`;
const letterOf = verdict => verdict === "AC" ? "\u2713" : verdict[0];
const searchable = text => text.normalize("NFC").toLowerCase();

// A run is [verdict, microseconds, KiB], then maybe its score and the checker's text, and for a
// failure three more texts, the widget's detail and maybe the two sides of the first difference.
// It is null if the groups did not need it.
// A text is a string the first time, later the number of that string, and null if it was left out.
function readReport() {
    const data = JSON.parse(byId("data").textContent);
    const seen = [];
    const text = value => {
        if (typeof value === "string") seen.push(value);
        return typeof value === "number" ? seen[value] : value;
    };
    const readSpot = spot => spot && [spot[0], spot[1], ...spot.slice(2).map(text)];
    const readRun = (run, index) => {
        if (!run) return null;
        const [verdict, time, memory, score, remarks, message, output, errors, detail, expected, found] = run;
        return {
            index, verdict, time, memory, score, detail,
            remarks: text(remarks), message: text(message), output: text(output), errors: text(errors),
            expected: readSpot(expected), found: readSpot(found),
        };
    };
    for (const test of data.cases) test.failures = 0;
    for (const solution of data.solutions) {
        solution.runs = solution.runs.map(readRun);
        const runs = solution.runs.filter(Boolean);
        const most = name => runs.reduce((high, run) => Math.max(high, run[name]), -1);
        const failures = runs.filter(run => run.verdict !== "AC");
        const deciding = failures.find(run => run.verdict === solution.verdict) ?? failures[0];
        for (const run of failures) ++data.cases[run.index].failures;
        const words = [solution.path,
            VERDICTS[solution.verdict], solution.message, solution.hint,
            data.cases[deciding?.index]?.name, deciding?.message];
        Object.assign(solution, {
            failures, deciding, passed: runs.length - failures.length,
            time: most("time"), memory: most("memory"), words: searchable(words.join("\n")),
        });
    }
    return data;
}

const report = readReport();
