import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from starpost.rules import layout

WORDS = st.lists(st.text("ab-.", min_size=1, max_size=30), min_size=1, max_size=40)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(WORDS, st.sampled_from([" ", "  "]))
def test_a_paragraph_wraps_at_spaces_only(words, gap):
    text = gap.join(words)
    indents = {"initial_indent": "- ", "subsequent_indent": "    "}

    wrapped = layout.paragraph(text, "- ", "    ")

    assert wrapped == textwrap.fill(text, layout.WIDTH, break_on_hyphens=False, **indents)


def test_a_word_longer_than_a_line_is_cut_and_a_line_break_is_a_space():
    assert layout.paragraph("x" * 200 + "\nend", "> ").splitlines() == [
        "> " + "x" * 98,
        "  " + "x" * 98,
        "  xxxx end",
    ]
