import pytest

from tracker import Cnet, Dialog, InputError, Turn, limits, parse
from tracker.dialog.cost import check_cost, cost


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        (Turn(Cnet()), 100),
        (Turn(Cnet.from_scores([{"thai": 0.6, "tie": 0.4}, {"food": 1}])), 100 + 2 * 10 + 3),
        (Turn(Cnet(), "expl-conf(food=modern european)"), 100 + 4 * 11),
        (Turn(Cnet(), "reqmore()", "Can I help you with anything else?"), 100 + 7 * 11),
        (Turn(Cnet.from_text("middle-eastern")), 100 + 2 * 11),
    ],
)
def test_whatever_a_model_may_read_is_counted(turn, expected):
    assert cost(Dialog("d", (turn, turn))) == 2 * expected


def test_a_dialog_past_the_limit_is_refused_with_the_way_out():
    turns = (Turn(Cnet()),) * (limits.VISITOR_COST.most // 100)
    check_cost(Dialog("at the limit", turns))
    with pytest.raises(InputError, match=r"'past it' is too large .* 200,000, .* your own computer"):
        check_cost(Dialog("past it", turns[1:] + parse("user: a").turns))
