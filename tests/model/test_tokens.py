import pytest

from tracker.dialog.acts import parse_acts
from tracker.model.tokens import act_tokens


@pytest.mark.parametrize(
    ("acts", "tokens"),
    [
        ("request(food)", "request() food:"),
        ("REQUEST(Food)", "request() food:"),
        ("canthelp(food=Modern European)", "canthelp() food: modern european"),
        ("offer(name=the golden spoon)", "offer() name:"),
        ("inform(count=12) inform(food=thai)", "inform() food: thai"),
        ("request(area) impl-conf(food=thai)", "impl-conf() food: thai request() area:"),
    ],
)
def test_act_tokens(acts, tokens):
    assert act_tokens(parse_acts(acts), ("food", "area")) == tokens.split()
