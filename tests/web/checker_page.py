"""Using the checker's page."""

from playwright.sync_api import expect

_CARDS = """cards => cards.map(card =>
    [card.querySelector("bdi").textContent, card.dataset.verdict, JSON.parse(card.dataset.at ?? null)]
)"""


def choose(page, files):
    """`files` has each one's bytes, by its name."""
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator("input:not([webkitdirectory])").set_input_files(chosen)


def choose_folder(page, folder):
    page.locator("input[webkitdirectory]").set_input_files(folder)


def give_key(page, text):
    page.get_by_role("textbox").fill(text)


def cards(page, path):
    return page.locator("[data-verdict]").filter(has=page.locator("summary").get_by_text(path, exact=True))


def verdicts(page):
    """Each card's path, verdict and first bad line, once the check is done."""
    expect(page.get_by_role("status").get_by_role("heading")).to_be_visible()
    return [tuple(each) for each in page.locator("[data-verdict]").evaluate_all(_CARDS)]
