from hypothesis import strategies as st

from tracker.dialog import Act, Cnet, Dialog, Turn

WORDS = ("thai", "Italian", "modern", "european", "north", "food", "<eps>", "uh", "xyzzy")
ACTS = (
    Act("welcomemsg"),
    Act("request", (("food", None),)),
    Act("expl-conf", (("food", "modern european"),)),
)


@st.composite
def steps(draw):
    """Scores sum to 1, or to clearly less or more, as real files have it."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4, unique=True))
    shares = [
        draw(st.sampled_from((0.0004, 0.05, 0.3, 0.7, 1.0))) + index / 1e5 for index in range(len(words))
    ]
    mass = draw(st.sampled_from((1.0, 1.0, 0.6, 1.3)))
    return {word: min(mass * share / sum(shares), 1.0) for word, share in zip(words, shares, strict=True)}


turns = st.builds(
    Turn,
    st.lists(steps(), max_size=4).map(Cnet.from_scores),
    st.lists(st.sampled_from(ACTS), max_size=2).map(tuple),
)
dialogs = st.builds(Dialog, st.just("drawn"), st.lists(turns, min_size=1, max_size=3).map(tuple))
