import re

from hypothesis import example, given
from hypothesis import strategies as st

from satirescout.analysis.text import TokenizedText


@given(st.text("aB1_ '''’‘“—…\u00a0\n\x1c.") | st.text("aΣé'’İ -") | st.text())
@example("'a''b'''c' rock'n'roll '")
@example("".join(f"a{chr(code)}" for code in range(128)))
def test_words_are_runs_of_letters_joined_by_single_apostrophes(text):
    folded = text.replace("İ", "I").lower().replace("’", "'")
    assert TokenizedText(text, keep_markup=True).words == re.findall(r"\w+(?:'\w+)*", folded)
