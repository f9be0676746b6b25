"""Fakes the timestamps of clicks and keys, so that tests of the input guard need no real delays."""

# Each press is stamped a second after the last, unless `nextPress` gives its time. The stamps run an hour
# ahead of the page's clock, so that a slow redrawing never looks like a control that has only just appeared.
STAMP_PRESSES = """(() => {
    const listen = (types, listener) => types.forEach((type) => addEventListener(type, listener, true));
    listen(["pointerdown", "keydown"], (event) => {
        const earliest = performance.now() + 3_600_000;
        window.lastPress = window.nextPress ?? Math.max(window.lastPress ?? 0, earliest) + 1000;
        window.nextPress = null;
        window.lastSpot = [event.clientX, event.clientY];
    });
    listen(["pointerdown", "pointerup", "keydown"], (event) =>
        Object.defineProperty(event, "timeStamp", { value: window.lastPress }));
    document.addEventListener("click", () => { window.lastClickHeard = window.lastPress; }, true);
})()"""

_UNTIL_SECOND_CLICK = """async (gap) => {
    const due = performance.now() + gap;
    while (document.querySelector("[aria-busy=true]") && performance.now() < due)
        await new Promise((done) => setTimeout(done, 10));
    window.nextPress = window.lastPress + gap;
    return window.lastSpot;
}"""

GAPS = (120, 260, 400)


def hurry(page, gap):
    """The next press comes `gap` milliseconds after the last."""
    page.evaluate("(gap) => { window.nextPress = window.lastPress + gap; }", gap)


def click_again(page, gap):
    """The second half of a double click, a few pixels off. Returns whether it reached any control."""
    x, y = page.evaluate(_UNTIL_SECOND_CLICK, gap)
    page.mouse.click(x + 2, y - 2)
    return page.evaluate("window.lastClickHeard === window.lastPress")
