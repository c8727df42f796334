"""Every kind of fault stops the build, and names its page and line."""

import pytest


def block(code, options=""):
    return f"```python {options}\n{code}\n```\n"


def exercise(solution, question=""):
    body = f"{question}\n??? hint\n\n    Think.\n\n??? solution\n\n"
    body += "".join(f"    {line}\n" for line in solution.splitlines())
    return '!!! exercise "One"\n\n' + "".join(f"    {line}\n" for line in body.splitlines())


X = block("x = 1")
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])"
WARN = "import warnings\nwarnings.warn('careful')"

# The page, the line of its one fault, and part of the message.
FAULTS = {
    "exception": (block("x = 1\n1 / 0"), 3, "ZeroDivisionError"),
    "exception in a function": (block("def f():\n    1 / 0\n\nf()"), 3, "ZeroDivisionError"),
    "syntax error": (block("x = 1\nx x"), 3, "SyntaxError"),
    "warning": (block(WARN), 3, "UserWarning: careful"),
    "deprecation": (block(WARN[:-1] + ", DeprecationWarning)"), 3, "DeprecationWarning"),
    "exit": (block("import sys\nsys.exit(0)"), 3, "SystemExit"),
    "hard exit": (block("import os\nos._exit(0)"), 1, "ended its process"),
    "hard exit with a status": (block("import os\nos._exit(77)"), 1, "ended its process"),
    "error in a session": (block("1", 'session="a"') + block("1\n1 / 0", 'session="a"'), 6, "Zero"),
    "name of another session": (
        block("x = 1", 'session="a"') + block("x", 'session="b"'),
        5,
        "Name",
    ),
    "error in a hidden line": (block("x = 1\n1 / 0  # markdown-exec: hide"), 3, "ZeroDivision"),
    "error with no source shown": (block("1 / 0", 'exec="on"'), 2, "ZeroDivisionError"),
    "unknown place for the source": (block("x = 1", 'source="left"'), 1, "location for sources"),
    "figure as a result": (block(PLOT + "\nplt.show()", 'result="text"'), 1, "no figure"),
    "caption on a result": (block("print(1)", 'result="text" caption="A"'), 1, "Use title"),
    "fold with no source": (block("x = 1", 'exec="on" fold="Code"'), 1, "needs source="),
    "input": (block("input()"), 2, "EOFError"),
    "stderr": (block("import sys\nprint('oh', file=sys.stderr)"), 1, "stderr: oh"),
    "name of an earlier block": (X + block("print(x)"), 5, "NameError"),
    "file of the checkout": (block("open('mkdocs.yml')"), 2, "FileNotFoundError"),
    "missing error": (block("x = 1", 'raises="ValueError"'), 1, "should raise ValueError"),
    "other error": (block("1 / 0", 'raises="ValueError"'), 2, "ZeroDivisionError"),
    "missing warning": (block("x = 1", 'warns="UserWarning"'), 1, "should warn"),
    "unknown option": (block("x = 1", 'captoin="A"'), 1, "Unknown fence option 'captoin'"),
    "unquoted option": (block("x = 1", "caption=A"), 1, "Cannot read the fence option"),
    "unknown language": ("```py\n1 / 0\n```", 1, "language"),
    "open fence": ("Text\n\n```python\nx = 1", 3, "not closed"),
    "wide line": (block("x = " + "1" * 73), 2, "77 characters"),
    "no blank line after a body": (block("if 1:\n    x = 1\nx = 2"), 4, ">>> prompt"),
    "blank line in a body": (block("if 1:\n    x = 1\n\n    x = 2"), 5, ">>> prompt"),
    "false claim": (X + "\nSo.{! x > 1 !}", 5, "the claim is false"),
    "claim that cannot be false": (X + "{! x > 1, 'why' !}", 4, "True or False"),
    "unknown value": (X + "\n\n{{ y }}", 6, "NameError"),
    "value that warns": (block("import numpy") + "{{ numpy.log(0) }}", 4, "RuntimeWarning"),
    "value in a caption": (block("print(1)", 'caption="{{ y }}"'), 1, "NameError"),
    "value before a block": ("Text\n{{ 1 }}", 2, "no Python block before"),
    "value without spaces": (X + "{{x}}", 4, "with the spaces"),
    "no alt text": (block(PLOT + "\nplt.show()"), 1, "needs alt="),
    "figure not shown": (block(PLOT, 'alt="A line"'), 1, "never calls plt.show"),
    "math typo": ("Text\n\n$\\fracc{1}{2}$", 3, "fracc"),
    "display math typo": ("Text\n\n$$\n\\frac{1}{2\n$$", 3, "Cannot read the math"),
    "money": ("It costs $5.", 1, "Write money as"),
    "missing page": ("Text\n[a](gone.md)", 2, "gone.md leads to a file"),
    "missing image": ("Text\n![a](gone.png)", 2, "gone.png leads to a file"),
    "missing anchor": ("[a](index.md#home)\n[a](index.md#ho)", 2, "names an anchor"),
    "missing anchor here": ("Text\n[a](#gone)", 2, "names an anchor"),
    "absolute link": ("Text\n[a](/index.html)", 2, "leads to a file"),
    "missing function": ("\n```source\nshop.till.gone\n```", 2, "does not define gone"),
    "missing module": ("```source\nshop.gone.price\n```", 1, "No source file"),
    "undefined term": ("Text\n[[cost]]", 2, "no entry under"),
    "unused definition": ("## Terms\n\ncost\n:   What you pay.", 3, "never introduces"),
    "no hint": (exercise(X).replace("hint", "aside"), 1, "no `??? hint`"),
    "no solution": (exercise(X).replace("solution", "aside"), 1, "no `??? solution`"),
    "answer that fails": (exercise(block("x = 1", 'answer="y"')), 10, "NameError"),
    "answer that is NaN": (exercise(block("x = float('nan')", 'answer="x"')), 10, "finite"),
    "answer not offered": (exercise(block("x = 'c'", 'answer="x" choices="a|b"')), 10, "one of"),
    "bad tolerance": (exercise(block("x = 1", 'answer="x" tolerance="1%"')), 10, "tolerance"),
    "answer outside an exercise": (block("x = 1", 'answer="x"'), 1, "inside an exercise"),
}


@pytest.mark.parametrize(("page", "line", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_names_its_page_and_line(shared_sample, page, line, message):
    (fault,) = set(shared_sample.faults(f"---\ntitle: Shop\n---\n{page}"))
    assert (fault.page, fault.line) == ("docs/03-shop.md", 3 + line)
    assert message in fault.message


def test_a_quiet_build_stops_too_and_lists_every_fault_each_time(sample):
    sample.write("docs/03-shop.md", X + "{! x > 1 !}\n[a](gone.md)")
    for _ in range(2):
        done = sample.command("mkdocs", "build", "-q")
        assert done.returncode == 1
        assert "docs/03-shop.md:4: {! x > 1 !}" in done.stderr
        assert "docs/03-shop.md:5: The link gone.md" in done.stderr


def test_the_extension_stops_a_build_without_the_hooks(sample):
    sample.edit("mkdocs.yml", "hooks:", "# hooks:")
    sample.write("docs/03-shop.md", X + "The value is {{ x + 1 }}.")
    assert sample.command("mkdocs", "build", "-q").returncode == 0
    assert "The value is 2." in (sample.root / "site/03-shop.html").read_text()

    sample.write("docs/03-shop.md", block("1 / 0"))
    done = sample.command("mkdocs", "build", "-q")
    assert done.returncode == 1
    assert "docs/03-shop.md:2: ZeroDivisionError" in done.stderr


def test_a_missing_page_in_the_contents_is_a_fault(sample):
    sample.edit("mkdocs.yml", "site_name: Sample", "site_name: Sample\nnav:\n  - gone.md")
    assert sample.faults() == [("mkdocs.yml", 3, "gone.md does not exist.")]


def test_an_unchanged_page_notices_that_its_anchor_has_gone(sample):
    assert sample.faults("[home](index.md#home)") == []
    sample.write("docs/index.md", "# House")
    assert [fault[:2] for fault in sample.faults()] == [("docs/03-shop.md", 1)]


def test_a_link_to_a_term_draws_no_complaint(sample):
    sample.write("docs/03-shop.md", "[[cost]]\n\n## Terms\n\ncost\n:   What you pay.")
    sample.write("docs/index.md", "[cost](03-shop.md#term-cost)")
    done = sample.command("mkdocs", "build", "--strict")
    assert done.returncode == 0
    assert "anchor" not in done.stderr
