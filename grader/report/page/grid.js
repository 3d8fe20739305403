// The grid of solutions by cases. Only one page of rows is in the document at a time.

const grid = byId("grid");
const PAGE_ROWS = Math.max(10, Math.min(50, Math.floor(10000 / report.cases.length)));
const rankOf = verdict => Object.keys(VERDICTS).indexOf(verdict);
const collator = new Intl.Collator(undefined, {numeric: true});
const ascending = key => (a, b) => key(a) - key(b);
const ifRun = (solution, text) => solution.runs.length > 0 ? text : "\u2013";

// The folder that every path starts with, which the heading shows once.
const folder = report.solutions.reduce((common, {path}) => {
    while (!path.startsWith(common)) common = common.replace(/[^/]*\/$/, "");
    return common;
}, report.solutions[0]?.path.replace(/[^/]*$/, "") ?? "");

// `first` is the direction of the first sort, which brings what matters most to the top.
const COLUMNS = [
    {title: "Solution", first: 1, compare: (a, b) => collator.compare(a.path, b.path),
        text: each => each.path.slice(folder.length)},
    {title: "Verdict", first: -1, compare: ascending(each => rankOf(each.verdict))},
    {title: "Passed", first: -1, compare: ascending(each => each.passed),
        text: each => ifRun(each, `${each.passed}/${report.cases.length}`)},
    {title: "Time", first: -1, compare: ascending(each => each.time),
        text: each => ifRun(each, `${inMs(each.time)} ms`)},
    {title: "Memory", first: -1, compare: ascending(each => each.memory),
        text: each => ifRun(each, `${inMib(each.memory)} MiB`)},
];
const scoreColumn = (title, score) => ({
    title, first: -1, compare: ascending(each => score(each) ?? -Infinity),
    text: each => String(score(each) ?? "\u2013"),
});
if (report.groups) {
    const total = {...scoreColumn("Score", each => each.score), text: each => each.marks ?? "\u2013"};
    COLUMNS.splice(2, 0, total, ...report.groups.map((name, index) =>
        ({
            ...scoreColumn(name.replace("secret/", ""), each => each.scores?.[index]),
            text: each => each.scores ? `${each.scores[index]} ${each.verdicts[index]}` : "\u2013",
        })));
}

const MEASURES = {
    verdict: {text: run => letterOf(run.verdict), key: run => rankOf(run.verdict)},
    time: {text: run => inMs(run.time), key: run => run.time},
    memory: {text: run => inMib(run.memory), key: run => run.memory},
};

// `rows` are the solutions that pass the filters, in order.
const view = {verdict: null, column: null, direction: 1, page: 0, rows: []};
const measure = () => MEASURES[byId("measure").value];
const solutionIn = row => view.rows[view.page * PAGE_ROWS + row.sectionRowIndex];

function comparisonFor(column) {
    const index = column - COLUMNS.length;
    const {key} = measure();
    return COLUMNS[column]?.compare ?? ascending(({runs}) => runs[index] ? key(runs[index]) : -1);
}

function drawHead() {
    const row = add(grid.tHead, "tr");
    for (const {title} of COLUMNS) add(add(row, "th", "", "figure"), "span", title);
    row.cells[0].className = "name";
    if (folder) row.cells[0].prepend(add(row.cells[0], "small", folder));
    const most = report.cases.reduce((high, test) => Math.max(high, test.failures), 1);
    for (const {name, failures} of report.cases) {
        const cell = add(row, "th", "", "case");
        cell.title = `${name}: failed by ${counted(failures, "solution")}`;
        // The end of a long name is cut off, so only its own group may take the room.
        add(cell, "span", name.length > 16 ? name.replace(/^(.*\/)?([^/]*\/)/, "$2").replace("secret/", "") : name);
        add(cell, "b", failures || "").style.setProperty("--share", failures / most);
    }
    for (const cell of row.cells) Object.assign(cell, {scope: "col", tabIndex: -1});
}

function drawRow(body, solution) {
    const row = add(body, "tr");
    const name = add(row, "th", "", "name");
    Object.assign(name, {scope: "row", title: solution.path});
    add(add(name, "span"), "bdi", COLUMNS[0].text(solution)).dir = "ltr";
    const verdict = add(row, "td", "", "figure");
    add(verdict, "span", solution.verdict, `badge ${solution.verdict}`);
    if (solution.hint) add(verdict, "span", "hint", "hinted").title = solution.hint;
    for (const {text} of COLUMNS.slice(2)) add(row, "td", text(solution), "figure");
    const {text} = measure();
    for (const run of solution.runs) {
        const cell = add(row, "td", run ? text(run) : "", `run ${run?.verdict ?? "skipped"}`);
        if (!run) continue;
        cell.dataset.letter = letterOf(run.verdict);
        cell.title = `${report.cases[run.index].name}: ${VERDICTS[run.verdict]}, ${usageOf(run)}`;
    }
    while (row.childElementCount < grid.rows[0].childElementCount) add(row, "td", "", "run skipped");
}

// One cell is the grid's stop for Tab, and the arrows move it.
let current = null;

function moveTo(rowIndex, cellIndex) {
    const pick = (items, index) => items[Math.max(0, Math.min(index, items.length - 1))];
    if (current) current.tabIndex = -1;
    current = pick(pick(grid.rows, rowIndex).cells, cellIndex);
    current.tabIndex = 0;
    return current;
}

function showPage(page) {
    const place = current ? [current.parentNode.rowIndex, current.cellIndex] : [1, 0];
    const focused = document.activeElement === current;
    const count = view.rows.length;
    view.page = Math.max(0, Math.min(page, Math.ceil(count / PAGE_ROWS) - 1));
    const start = view.page * PAGE_ROWS;
    const end = Math.min(start + PAGE_ROWS, count);
    const body = document.createElement("tbody");
    for (const solution of view.rows.slice(start, end)) drawRow(body, solution);
    grid.tBodies[0].replaceWith(body);
    grid.dataset.measure = byId("measure").value;

    const range = count > PAGE_ROWS ? `${number(start + 1)}\u2013${number(end)} of ` : "";
    byId("range").textContent = count ? range + counted(count, "solution") : "No solution matches";
    Object.assign(byId("page-back"), {hidden: !range, disabled: start === 0});
    Object.assign(byId("page-on"), {hidden: !range, disabled: end === count});
    byId("scroller").scrollTop = 0;
    moveTo(...place);
    if (focused) current.focus();
}

const LANGUAGES = new Set(["c", "java", ...report.solutions.map(each => each.language)]);

// A verdict or a language means that alone, or "wa" would also find "swap.c", and "c" nearly all.
function matches(solution, word) {
    const verdict = word.toUpperCase();
    const language = {"c++": "cpp", "c#": "csharp"}[word] ?? word;
    if (language && LANGUAGES.has(language)) return solution.language === language;
    return verdict in VERDICTS ? solution.verdict === verdict : solution.words.includes(word);
}

function arrange() {
    const words = searchable(byId("filter").value).split(/\s+/);
    view.rows = report.solutions.filter(each => (view.verdict ?? each.verdict) === each.verdict &&
        words.every(word => matches(each, word)));
    if (view.column !== null) {
        const compare = comparisonFor(view.column);
        view.rows.sort((a, b) => view.direction * compare(a, b));
    }
    showPage(0);
}

function sortBy(column, direction = COLUMNS[column]?.first ?? -1) {
    const {cells} = grid.rows[0];
    cells[view.column]?.removeAttribute("aria-sort");
    cells[column].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    Object.assign(view, {column, direction});
    arrange();
}

function activate(cell) {
    const {cellIndex, parentNode: row} = cell;
    moveTo(row.rowIndex, cellIndex).focus();
    if (row.rowIndex === 0) {
        sortBy(cellIndex, view.column === cellIndex ? -view.direction : undefined);
    } else {
        const solution = solutionIn(row);
        openRun(solution, solution.runs[cellIndex - COLUMNS.length] ?? undefined);
    }
}

const GRID_KEYS = {
    ArrowUp: (row, cell) => moveTo(row - 1, cell).focus(),
    ArrowDown: (row, cell) => moveTo(row + 1, cell).focus(),
    ArrowLeft: (row, cell) => moveTo(row, cell - 1).focus(),
    ArrowRight: (row, cell) => moveTo(row, cell + 1).focus(),
    Home: row => moveTo(row, 0).focus(),
    End: row => moveTo(row, Infinity).focus(),
    PageUp: () => showPage(view.page - 1),
    PageDown: () => showPage(view.page + 1),
    Enter: () => activate(current),
    " ": () => activate(current),
};

const isPlain = event => !event.ctrlKey && !event.metaKey && !event.altKey;

grid.onkeydown = event => {
    const cell = event.target.closest("td, th");
    if (!cell || !GRID_KEYS[event.key] || !isPlain(event)) return;
    event.preventDefault();
    moveTo(cell.parentNode.rowIndex, cell.cellIndex);
    GRID_KEYS[event.key](cell.parentNode.rowIndex, cell.cellIndex);
    // focus() is content with a cell that lies under the fixed heading or column.
    if (!dialog.open) current.scrollIntoView({block: "nearest", inline: "nearest"});
};
grid.onclick = event => {
    const cell = event.target.closest("td, th");
    if (cell) activate(cell);
};
byId("filter").oninput = byId("measure").onchange = arrange;
byId("filter").onkeydown = event => {
    // Enter also ends a Korean syllable.
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    moveTo(1, 0).focus();
};
byId("page-back").onclick = () => showPage(view.page - 1);
byId("page-on").onclick = () => showPage(view.page + 1);
document.addEventListener("keydown", event => {
    if (event.key !== "/" || !isPlain(event) || dialog.open || event.target.matches("input")) return;
    event.preventDefault();
    byId("filter").focus();
});

drawHead();
arrange();
new ResizeObserver(() => {
    const {offsetHeight, offsetWidth} = grid.rows[0].cells[0];
    byId("scroller").style.scrollPadding = `${offsetHeight}px 0 0 ${offsetWidth}px`;
}).observe(grid);
