"""Getting a browser to a table."""


def sit(page, site, match, invite, name="Ada"):
    """Follows an invite's link, and joins."""
    page.goto(f"{site.url}/#join/{match}/{invite}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).click()
    page.wait_for_selector(".stage")
    return page
