"""Getting a browser to a table."""


def sit(page, site, match, invite, name="Ada"):
    """Follows an invite's link."""
    page.goto(f"{site.url}/#join/{match}/{invite}")
    page.wait_for_selector(".stage")
    return page
