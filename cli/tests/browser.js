// Puts what a scenario saw into the page, for browser.h.

// The text of an xmp element is dumped as it is.
function report(scenario) {
    const output = document.createElement("xmp");
    try {
        output.textContent = JSON.stringify(scenario());
    } catch (error) {
        output.textContent = JSON.stringify(error.stack);
    }
    document.body.append(output);
}
