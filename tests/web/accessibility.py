"""Checks the screen that a page shows with axe-core."""

from tests import ROOT
from tests.needs import missing

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"

# Without `preload`, axe would fetch the stylesheets again, which the content security policy forbids.
_SERIOUS_FAULTS = """async () => {
    for (const animation of document.getAnimations()) // text that is fading in has too little contrast
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def assert_accessible(page):
    """Fails on whatever axe-core rates serious or critical. With a dialog open, only that is checked."""
    if not AXE.exists():
        missing("axe-core", "`apt-get install npm`, then `make web/node_modules`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")  # the policy would refuse a script element
    faults = page.evaluate(_SERIOUS_FAULTS)
    assert not faults, "\n".join(faults)
