"""Getting a browser to a table."""


def sit(page, site, match, invite, name="Ada"):
    """Follows an invite's link, and joins."""
    page.goto(f"{site.url}/#join/{match}/{invite}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).click()
    page.wait_for_selector(".stage")
    return page


def lobby(page, site, game):
    page.goto(f"{site.url}/#new/{game}")
    page.wait_for_selector(f'[aria-current][href="#new/{game}"]')
    return page


def match_at(page):
    """The id of the match whose table the page is at, or is on its way to."""
    page.wait_for_selector(".stage")
    return page.url.split("/")[-2]


def concede(page):
    page.locator("aside").get_by_role("button", name="Concede").click()
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    page.wait_for_selector(".table-result")


def downloaded(page, label, folder):
    """The file that a button gives. A sheet's button comes before the table's of the same name."""
    with page.expect_download() as download:
        page.get_by_role("button", name=label).last.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
