"""`--rule-book=write` writes the pages from a run, and `--rule-book=check` fails if they are stale."""

import inspect
from collections import defaultdict

import pytest

from tests.rulebook.contents import PAGES, content

KNOWN = {rule for page in PAGES for rule in page.rules}


def pytest_addoption(parser):
    parser.addoption("--rule-book", choices=["write", "check"], help="write or check the pages in docs/rules")


def pytest_configure(config):
    config.addinivalue_line("markers", "rule(id): proves that rule; the first such docstring is its sentence")
    config.addinivalue_line("markers", "proves(skill, ability, trait, set): tests the effect of that content")
    if config.getoption("--rule-book") and not hasattr(config, "workerinput"):
        config.pluginmanager.register(RuleBook(config))


def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers("proves"):
            for kind, names in mark.kwargs.items():
                names = [names] if isinstance(names, str) else names
                item.user_properties += [("proves", (kind, name)) for name in names]
        for mark in item.iter_markers("rule"):
            [rule] = mark.args
            if rule not in KNOWN:
                raise pytest.UsageError(f"{item.nodeid} names {rule}, which is on no page of the rule book")
            sentence = " ".join((inspect.getdoc(item.function) or "").split())
            item.user_properties.append(("rule", (rule, sentence)))


class RuleBook:
    def __init__(self, config):
        self.folder = config.rootpath / "docs" / "rules"
        self.writing = config.getoption("--rule-book") == "write"
        self.sentences = defaultdict(set)
        self.proved, self.broken = set(), set()
        self.tested = set()
        self.summary = []

    def pytest_runtest_logreport(self, report):
        if report.passed and report.when == "call":
            self.tested.update(tuple(value) for key, value in report.user_properties if key == "proves")
        for rule, sentence in (value for key, value in report.user_properties if key == "rule"):
            if not report.passed:
                self.broken.add(rule)
            elif report.when == "call":
                self.proved.add(rule)
            if sentence:
                file, line, _ = report.location
                self.sentences[rule].add((file.replace("\\", "/"), line, sentence))

    def holds(self, rule):
        return rule in self.proved and rule not in self.broken and rule in self.sentences

    def pytest_sessionfinish(self, session):
        if not self.writing:  # only a whole run has every test of content
            every = content()
            self.summary.append(f"Content: {len(every & self.tested)} of {len(every)} proved")
            if amiss := sorted(every ^ self.tested):
                self.summary.append(f"  unproved or unknown: {', '.join(map(' '.join, amiss))}")
                session.exitstatus = pytest.ExitCode.TESTS_FAILED
        for page in PAGES:
            failing = [rule for rule in page.rules if not self.holds(rule)]
            tally = f"{len(page.rules) - len(failing)} of {len(page.rules)} rules hold"
            self.summary.append(f"{page.title}: {tally}")
            faults = [f"  no passing test with a docstring: {' '.join(failing)}"] if failing else []
            path, text = self.folder / page.file, self.render(page, tally)
            if self.writing:
                self.folder.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            elif not path.exists() or path.read_text(encoding="utf-8") != text:
                faults.append(f"  docs/rules/{page.file} is stale: run `make rules`")
            if faults:
                self.summary += faults
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.section("rule book")
        for line in self.summary:
            terminalreporter.line(line)

    def render(self, page, tally):
        lines = [
            f"# {page.title}: the rules",
            "",
            f"{tally}. `make rules` writes this page: each sentence is the docstring of a test, and a tick "
            "means that every test of that rule passed.",
            "",
            page.preface,
        ]
        for heading, rules in page.sections.items():
            lines += ["", f"## {heading}", ""]
            for rule in rules:
                file, _, sentence = min(self.sentences.get(rule, [("tests", 0, "No test states this rule.")]))
                lines.append(f"- {'✓' if self.holds(rule) else '✗'} [{rule}](../../{file}) {sentence}")
        return "\n".join(lines) + "\n"
