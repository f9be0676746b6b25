"""Finding and pressing buttons, and checking the layout."""

PHONE = {"width": 390, "height": 800}


def named(within, name):
    return within.get_by_role("button", name=name, exact=True)


def press(within, name):
    named(within, name).click()


def fits_the_window(page):
    """Neither the page, the stage nor an open dialog scrolls sideways."""
    boxes = page.locator("html, .stage, dialog[open]")
    return boxes.evaluate_all("boxes => boxes.every((box) => box.scrollWidth <= box.clientWidth)")
